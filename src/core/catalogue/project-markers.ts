import { lazy, memoizeByObject } from "../model/lazy.ts";
import { resolvePath } from "../model/path.ts";
import { matchesWildcard } from "../model/wildcard.ts";
import { exists, type World } from "../model/world.ts";

/** Program to the names, at the top of a project, that show it is used there. */
const MARKERS: Readonly<Record<string, string>> = {
  git: ".git",
  npm: "package.json",
  pnpm: "pnpm-lock.yaml pnpm-workspace.yaml",
  yarn: "yarn.lock .yarnrc.yml",
  bun: "bun.lock bun.lockb bunfig.toml",
  changeset: ".changeset",
  python: "pyproject.toml setup.py requirements*.txt Pipfile manage.py",
  twine: "pyproject.toml setup.py",
  uv: "uv.lock",
  poetry: "poetry.lock",
  pdm: "pdm.lock",
  pipenv: "Pipfile",
  "manage.py": "manage.py",
  cargo: "Cargo.toml",
  go: "go.mod go.work",
  goreleaser: ".goreleaser.y*ml",
  bundle: "Gemfile",
  gem: "*.gemspec",
  rake: "Rakefile",
  rails: "bin/rails",
  composer: "composer.json",
  artisan: "artisan",
  console: "symfony.lock",
  mvn: "pom.xml",
  gradle: "build.gradle build.gradle.kts settings.gradle settings.gradle.kts",
  sbt: "build.sbt",
  dotnet: "*.sln *.slnx *.csproj *.fsproj",
  docker: "Dockerfile compose.y*ml docker-compose.y*ml",
  vercel: "vercel.json .vercel",
  netlify: "netlify.toml",
  wrangler: "wrangler.toml wrangler.json*",
  fly: "fly.toml",
  heroku: "heroku.yml Procfile",
  railway: "railway.json railway.toml",
  firebase: "firebase.json",
  supabase: "supabase",
  serverless: "serverless.y*ml",
  sst: "sst.config.ts",
  sam: "samconfig.toml",
  eb: ".elasticbeanstalk",
  gcloud: ".gcloudignore cloudbuild.y*ml",
  azd: "azure.yaml",
  kamal: ".kamal",
  cap: "Capfile",
  dep: "deploy.php",
  cdk: "cdk.json",
  terraform: "*.tf terraform",
  terragrunt: "terragrunt.hcl",
  pulumi: "Pulumi.yaml",
  "ansible-playbook": "ansible.cfg",
  kubectl: "k8s kubernetes kustomization.yaml",
  helm: "Chart.yaml charts helm",
  prisma: "prisma",
  "drizzle-kit": "drizzle.config.*",
  knex: "knexfile.*",
  alembic: "alembic.ini",
  flyway: "flyway.conf flyway.toml",
  liquibase: "liquibase.properties",
  diesel: "diesel.toml",
  atlas: "atlas.hcl",
};

/** Program to the packages that bring it, where their names differ. */
const PACKAGED_AS: Readonly<Record<string, string>> = {
  netlify: "netlify-cli",
  firebase: "firebase-tools",
  cdk: "aws-cdk",
  changeset: "@changesets/cli",
  vsce: "@vscode/vsce",
  sequelize: "sequelize-cli",
  flask: "flask-migrate",
  cap: "capistrano",
  console: "doctrine/doctrine-migrations-bundle",
  "dotnet-ef": "microsoft.entityframeworkcore*",
  flyway: "org.flywaydb*",
  liquibase: "org.liquibase*",
  goose: "github.com/pressly/goose*",
  migrate: "github.com/golang-migrate/*",
};

const PACKAGED_BY_NAME = `prisma drizzle-kit knex typeorm node-pg-migrate vercel wrangler supabase sst gh-pages lerna
  semantic-release release-it alembic rails kamal sqlx diesel`;

const MANIFEST =
  /^(?:package\.json|composer\.json|pyproject\.toml|setup\.(?:py|cfg)|requirements.*\.txt|Pipfile|Gemfile|Cargo\.toml|go\.mod|pom\.xml|build\.gradle(?:\.kts)?|.*\.(?:[cf]sproj|gemspec))$/;

const markersByProgram = lazy(() =>
  Object.entries(MARKERS).map(([program, markers]) => [program, markers.split(" ")] as const),
);

/** The programs that the names in one folder give away. */
export function programsMarkedIn(world: World, folder: string): string[] {
  const names = world.list(folder).map(({ name }) => name);
  const present = new Set(names);
  const isThere = (marker: string): boolean =>
    marker.includes("/")
      ? exists(world, resolvePath(folder, marker))
      : marker.includes("*")
        ? names.some((name) => matchesWildcard(marker, name))
        : present.has(marker);
  return markersByProgram().flatMap(([program, markers]) => (markers.some(isThere) ? program : []));
}

/** The programs that a project evidently uses. */
export const programsInUse = memoizeByObject((world: World): string[] => programsMarkedIn(world, world.cwd));

/** Every word of a folder's manifests, in lower case: enough to tell a dependency without ten parsers. */
export function manifestWordsIn(world: World, folder: string): string[] {
  return world
    .list(folder)
    .filter(({ name }) => MANIFEST.test(name))
    .flatMap(({ name }) => (world.read(resolvePath(folder, name)).text ?? "").toLowerCase().match(/[\w@/.-]+/g) ?? []);
}

/** The programs that come with these dependencies. */
export function programsPackagedIn(words: ReadonlySet<string>): string[] {
  const isListed = (pattern: string): boolean => [...words].some((word) => matchesWildcard(pattern, word));
  return [
    ...PACKAGED_BY_NAME.split(/\s+/).filter((name) => words.has(name)),
    ...Object.keys(PACKAGED_AS).filter((program) => isListed(PACKAGED_AS[program]!)),
  ];
}
