import { lazy, memoizeRepeated } from "../model/lazy.ts";

export interface Secret {
  readonly start: number;
  readonly end: number;
  /** False for what stands in a secret's place but looks like a placeholder. It is masked, and not reported. */
  readonly likely: boolean;
}

export const MASK = "****";

/** Tokens that their issuer's prefix gives away. Each is followed by a long run of token characters. */
const ISSUER_PREFIXES = [
  "sk-", // Anthropic, OpenAI, OpenRouter
  "gh[pousr]_|github_pat_|gl(?:pat|ptt|rt|dt|sa)[-_]",
  "xox[abeprs]-|xapp-",
  "AIza|ya29\\.|GOCSPX-",
  "[sr]k_(?:live|test)_|whsec_|sq0(?:atp|csp)-|shp(?:at|ss|ca|pa)_",
  "npm_(?!config_|package_|lifecycle_)|pypi-|rubygems_|dckr_pat_",
  "hf_|gsk_|xai-|pplx-|r8_|tvly-|lsv2_|ctx7sk-",
  "SG\\.|xkeysib-",
  "do[opr]_v1_|sbp_|sb_secret_|nfp_|fo1_|pscale_(?:pw|tkn)_|hv[sb]\\.|dp\\.(?:st|pt|ct|sa)\\.|pul-",
  "lin_api_|ntn_|figd_|sntry[su]_|ATATT|PMAK-|NRAK-|AGE-SECRET-KEY-",
].join("|");

const SECRET_NAME = String.raw`(?:secret|token|passw(?:or)?d|passphrase|credentials?|apikey|[_-](?:key|pass|pwd|pw|pat|auth|dsn)|(?:access|secret|private|license)key|key_base)`;
// Settings files hold commands inside JSON, so a quote may come with backslashes before it.
const QUOTE = String.raw`\\{0,3}["']`;
const VALUE = String.raw`(?:\\{0,3}"([^"\\\n]+(?:\\[^"\\\n][^"\\\n]*)*)|'([^'\n]+)|([^\s"'\\&;|)<>]+))`;

interface Shape {
  /** Every match holds one lower-case text of each list. Most shapes are then never compiled, which is their main cost. */
  readonly signs: readonly (readonly string[])[];
  /** The group that matched is the secret. */
  readonly pattern: () => RegExp;
  /** Its form alone gives it away. */
  readonly certain: boolean;
}

function shape(signs: string, source: string, flags: string = ""): Shape {
  return {
    signs: signs.split("&").map((list) => list.split("|")),
    pattern: lazy(() => new RegExp(source, `dg${flags}`)),
    certain: false,
  };
}

const NAME_SIGNS = "secret|token|pass|credential|key|pw|_pat|-pat|auth|dsn";

const shapes = lazy((): Shape[] => [
  ...[
    shape("-|_|.|aiza|atatt", String.raw`(?<![\w-])((?:${ISSUER_PREFIXES})[\w.+/=-]{16,})`),
    shape("akia|asia|eyj", String.raw`\b(A[KS]IA[0-9A-Z]{16})\b|(?<![\w-])(eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*)`),
    shape("private key", String.raw`PRIVATE KEY(?: BLOCK)?-----((?:[A-Za-z0-9+/=\s]|\\+[rn]){16,})`),
    shape(
      "slack|discord|telegram",
      String.raw`(?:hooks\.slack\.com/\w+/|discord(?:app)?\.com/api/webhooks/|telegram\.org/bot)([\w/:-]{16,})`,
    ),
  ].map((token) => ({ ...token, certain: true })),
  shape("@&://", String.raw`://[^\s/:@"']{0,200}:([^\s/"']{1,500})@`),
  shape(
    "bearer|authorization",
    String.raw`(?:\bbearer|authorization\\{0,3}["']?:\s*\\{0,3}["']?(?:basic|token|bot|apikey))\s+([\w.~+/=:-]+)`,
    "i",
  ),
  shape(`=&${NAME_SIGNS}|sig`, String.raw`(?:${SECRET_NAME}|[?&](?:key|sig))=${VALUE}`, "i"),
  shape(`:&"|'&${NAME_SIGNS}`, String.raw`${SECRET_NAME}${QUOTE}\s*:\s*(?=${QUOTE})${VALUE}`, "i"),
  shape(
    "key:|token:|secret:|cookie:|authorization:",
    String.raw`(?:api-?key|-token|-secret|-key|cookie|authorization): *(?!bearer |basic |token )([^\s"'\\]{8,})`,
    "i",
  ),
  shape(
    "--&-password |-token |-secret |key ",
    String.raw`--(?:\w{1,12}-){0,2}(?:password|token|secret|api-?key|access-key) +(?!-)${VALUE}`,
    "i",
  ),
  shape(
    "secret|token|password|_key",
    String.raw`[A-Z_](?:SECRET|TOKEN|PASSWORD|_KEY)${QUOTE}? +(?:--body +|-b +)?(?:${QUOTE})?([\w+=-]{20,})`,
  ),
  shape("mysql|mariadb", String.raw`\b(?:mysql\w*|mariadb[\w-]*) [^|;&\n]{0,300}?(?<= )-p${VALUE}`),
  shape(
    "sshpass|redis-cli|login|mongo",
    String.raw`\b(?:sshpass -p *|redis-cli [^|;&\n]{0,300}?(?<= )-a +|(?:login|mongo\w*) [^|;&\n]{0,300}?(?<= )-p +)${VALUE}`,
  ),
  shape(
    " -u| --user",
    String.raw`\bcurl [^|;&\n]{0,500}?(?<= )(?:-u|--user)[ =]*\\?["']?[^\s:"']{0,200}:([^\s"'\\)]+)`,
  ),
]);

/** A key and its value as people mistype them: in any quotes or none, with any sign between them or none. */
const shapesInJson = lazy((): Shape[] => {
  const [quotes, signs] = ["\"'`“”‘’＂", ":=：＝"];
  const key = String.raw`(?<![^\n{,｛，、])[ \t\u3000]{0,99}[${quotes}]?[\w.-]{0,80}?${SECRET_NAME}`;
  const between = String.raw`(?:[${quotes}]\s{0,99}[${signs}]?|[ \t]{0,9}[${signs}])\s{0,99}`;
  const quoted = String.raw`[${quotes}](?![${quotes}])([^\n]+?)(?=[${quotes}][ \t\r]{0,99}(?:[,}，、｝]|$)|$)`;
  const bare = String.raw`([^\s${quotes}${signs},{}[\]，、｛｝][^\r\n,}]*)`;
  return [...shapes(), shape(NAME_SIGNS, `${key}${between}(?:${quoted}|${bare})`, "im")];
});

/** Every shape of `shapes` has one of these, and most text has none. */
const MAY_HOLD_SECRET = /[=:]|[\w.+/-]{16}| -[pa]\b|mysql|maria|pass|token|secret|key|bearer|redis|login|mongo/i;

/** A variable, a wildcard, a path or a switch: nothing to hide. */
const REFERENCE =
  /^(?:\$[{(]|\$\w+$|%\w+%$|[*`<]|\{\{|~\/|\.\.?\/|\/(?:[a-z.][\w.-]*|Users|Library)\/|[A-Z]:[\\/]|op:\/\/|(?:true|false|null|none|\d{1,5})$)/;
const PLACEHOLDER =
  /^(?:your|my[-_]|test[-_]?(?:key|token|secret|pass|\d*$))|example|placeholder|change[-_]?me|replace|dummy|redacted|x{6}|\.\.\.|\*|_here$|^(?:password|postgres|secret|admin|root)\d*!?$/i;

function looksReal(value: string, certain: boolean): boolean {
  if (PLACEHOLDER.test(value)) return false;
  if (certain) return /\d/.test(value) || /[a-z].*[A-Z]|[A-Z]{8}/.test(value.slice(0, 80));
  // Words such as `created_at` follow many a `…_key=`; a secret has digits, capitals or signs, or is long.
  return value.length >= 20 || (value.length >= 8 && !/^[a-z_. -]+$/.test(value));
}

/** The secrets in a text, in order and without overlaps. */
export const findSecrets = memoizeRepeated((text: string): readonly Secret[] =>
  MAY_HOLD_SECRET.test(text) ? secretsOf(shapes(), text) : [],
);

const findSecretsInJson = memoizeRepeated((text: string) => secretsOf(shapesInJson(), text));

function secretsOf(known: readonly Shape[], text: string): Secret[] {
  const found: Secret[] = [];
  const lowerCase = text.toLowerCase();
  for (const { signs, pattern: compiled, certain } of known) {
    if (!signs.every((list) => list.some((sign) => lowerCase.includes(sign)))) continue;
    const pattern = compiled();
    for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
      const [start, end] = match.indices!.findLast((range) => range !== undefined)!;
      const value = text.slice(start, end);
      if (!REFERENCE.test(value)) found.push({ start, end, likely: looksReal(value, certain) });
    }
  }
  const merged: Secret[] = [];
  for (const next of found.sort((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (!last || next.start > last.end) merged.push(next);
    else
      merged[merged.length - 1] = {
        start: last.start,
        end: Math.max(last.end, next.end),
        likely: last.likely || next.likely,
      };
  }
  return merged;
}

export function holdsSecret(text: string): boolean {
  return findSecrets(text).some(({ likely }) => likely);
}

/** `text` from `from` to `to` with its secrets masked. The whole text is the context that gives a secret away. */
export function maskSecrets(text: string, from: number = 0, to: number = text.length): string {
  return masked(findSecrets(text), text, from, to);
}

/** The same for lines of a JSON file, which are quoted above all when they do not parse. */
export function maskSecretsInJson(text: string, from: number = 0, to: number = text.length): string {
  return masked(findSecretsInJson(text), text, from, to);
}

function masked(secrets: readonly Secret[], text: string, from: number, to: number): string {
  let shown = "";
  let at = from;
  for (const { start, end } of secrets) {
    if (end <= from || start >= to) continue;
    shown += text.slice(at, Math.max(at, start)) + MASK;
    at = Math.min(end, to);
  }
  return shown + text.slice(at, to);
}

const mayNameSecret = memoizeRepeated((key: string) =>
  NAME_SIGNS.split("|").some((sign) => key.toLowerCase().includes(sign)),
);

/** A copy of JSON data with every string masked, each judged together with its key. */
export function maskData<T>(value: T, key: string = ""): T {
  if (typeof value === "string") {
    const hidden =
      mayNameSecret(key) && findSecrets(`"${key}": "${value}"`).some(({ start }) => start === key.length + 5);
    return (hidden && maskSecrets(value) === value ? MASK : maskSecrets(value)) as T;
  }
  if (Array.isArray(value)) return value.map((item: unknown) => maskData(item)) as T;
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(
    Object.entries(value).map(([name, item]) => [maskSecrets(name), maskData(item, name)]),
  ) as T;
}
