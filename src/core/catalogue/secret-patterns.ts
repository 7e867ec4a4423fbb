// The places and forms in which secrets are written. secret-shapes.ts finds and masks them.

import { lazy } from "../model/lazy.ts";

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

/** Keys that name or order things. */
const PLAIN_KEY = "(?<!cache|sort|partition|primary|foreign|routing|idempotency|public)";
const SECRET_NAME = String.raw`(?:secret|token|passw(?:or)?d|passphrase|credentials?|apikey|[_-](?:pass|pwd|pw|pat|auth|dsn)|${PLAIN_KEY}[_-]key|(?:access|secret|private|license)key|key_base)`;
// Settings files hold commands inside JSON, so a quote may come with backslashes before it.
const QUOTE = String.raw`\\{0,3}["']`;
const VALUE = String.raw`(?:\\{0,3}"([^"\\\n]+(?:\\[^"\\\n][^"\\\n]*)*)|'([^'\n]+)|([^\s"'\\&;|)<>]+))`;

export interface Shape {
  /** Every match holds one lower-case text of each list. Most shapes are then never compiled, which is their main cost. */
  readonly signs: readonly (readonly string[])[];
  /** The group that matched is the secret. */
  readonly pattern: () => RegExp;
  /** `form`: that alone gives it away. `place`: it stands where a secret would. `looks`: it may as well be an id. */
  readonly evidence: "form" | "place" | "looks";
}

function shape(signs: string, source: string, flags: string = ""): Shape {
  return {
    signs: signs.split("&").map((list) => list.split("|")),
    pattern: lazy(() => new RegExp(source, `dg${flags}`)),
    evidence: "place",
  };
}

export const NAME_SIGNS = "secret|token|pass|credential|key|pw|_pat|-pat|auth|dsn";

/** By the start of a program's name, the short option that takes a password or a key. */
const PASSWORD_OPTIONS: Readonly<Record<string, string>> = {
  sshpass: "(?<=sshpass )-p *",
  "login|mongo|twine": "-p +",
  "redis-cli": "-a +",
  "sqlcmd|bcp|mosquitto": "-P *",
  nuget: "(?:-k|-ApiKey) +",
  ldap: "-w +",
  "keytool|jarsigner": "-(?:store|key)pass +",
};

export const shapes = lazy((): Shape[] => [
  ...[
    shape("-|_|.|aiza|atatt", String.raw`(?<![\w-])((?:${ISSUER_PREFIXES})[\w.+/=-]{16,})`),
    shape("akia|asia|eyj", String.raw`\b(A[KS]IA[0-9A-Z]{16})\b|(?<![\w-])(eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*)`),
    shape("private key", String.raw`PRIVATE KEY(?: BLOCK)?-----((?:[A-Za-z0-9+/=\s]|\\+[rn]){16,})`),
    shape(
      "slack|discord|telegram",
      String.raw`(?:hooks\.slack\.com/\w+/|discord(?:app)?\.com/api/webhooks/|telegram\.org/bot)([\w/:-]{16,})`,
    ),
  ].map((token): Shape => ({ ...token, evidence: "form" })),
  shape("@&://", String.raw`://[^\s/:@"']{0,200}:([^\s/"']{1,500})@`),
  shape(
    "bearer|authorization",
    String.raw`(?:\bbearer(?!\s+[a-z]{1,15}(?![\w.~+/=:-]))|authorization\\{0,3}["']?:\s*\\{0,3}["']?(?:bearer|basic|token|bot|apikey))\s+([\w.~+/=:-]+)`,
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
  ...Object.entries(PASSWORD_OPTIONS).map(([programs, option]) =>
    shape(programs, String.raw`\b(?:${programs})[\w.]* (?:[^|;&\n]{0,300}? )?${option}(?!-)${VALUE}`),
  ),
  shape(
    `set &${NAME_SIGNS}`,
    String.raw`\b(?:config|configure|secrets?|env|vars) set (?:-\S+ )?\S{0,200}?${SECRET_NAME} +(?:--body +|--value +|-b +)?(?!-)${VALUE}`,
    "i",
  ),
  shape(
    "-stdin|--with-token",
    String.raw`\b(?:echo|printf)(?: -n| '%s'| %s)? +(?!-)${VALUE}(?=[^|\n]{0,4}\|[^|;&\n]{0,300}(?:-stdin|--with-token))`,
  ),
  shape("curl& -b| --cookie", String.raw` (?:-b|--cookie) +\\?["']?[\w.-]{1,80}=([^\s"'\\)]+)`),
  shape("_headers", String.raw`_HEADERS(?:${QUOTE}\s*:\s*|=)\\?["']?[\w-]{1,80}=([\w+/=-]{16,})`),
  shape(
    "password:|password：|パスワード",
    String.raw`(?:password|パスワード) ?[:：は] ?[「\x60]?((?=[!-~]{0,40}\d)[\w!#%+@^][!#-&*+.-:=?-Z^_a-z~-]{5,})`,
    "i",
  ),
  shape(
    " -u| --user",
    String.raw`\bcurl [^|;&\n]{0,500}?(?<= )(?:-u|--user)[ =]*\\?["']?[^\s:"']{0,200}:([^\s"'\\)]+)`,
  ),
  // No list of programs is complete, so a word of random letters and digits is masked wherever it stands alone.
  { ...shape("", String.raw`(?<![^\s"'=:：(])([A-Za-z\d]{14,}={0,2})(?![^\s"'\\)&;,|])`), evidence: "looks" },
]);

/** A key and its value as people mistype them: in any quotes or none, with any sign between them or none. */
export const shapesInJson = lazy((): Shape[] => {
  const [quotes, signs] = ["\"'`“”‘’＂", ":=：＝"];
  const key = String.raw`(?<![^\n{,｛，、])[ \t\u3000]{0,99}[${quotes}]?[\w.-]{0,80}?${SECRET_NAME}`;
  // After a comma, a name in capitals is the next item of a list.
  const comma = String.raw`[,;][ \t]{0,9}(?=[${quotes}](?![A-Z_]+[${quotes}]))`;
  const between = String.raw`(?:[${quotes}]${comma}|(?:[${quotes}]\s{0,99}[${signs}]?|[ \t]{0,9}[${signs}])\s{0,99})`;
  const quoted = String.raw`[${quotes}]{1,2}(?![${quotes}]|\s{0,99}(?:[,}]|$))([^\n]+?)(?=[${quotes}][ \t\r]{0,99}(?:[,}\]，、｝]|$)|$)`;
  const bare = String.raw`([^\s${quotes}${signs},;{}[\]，、｛｝][^\r\n,}]*)`;
  return [...shapes(), shape(NAME_SIGNS, `${key}${between}(?:${quoted}|${bare})`, "im")];
});

/** Every shape of `shapes` has one of these, and most text has none. */
export const MAY_HOLD_SECRET = /[=:]|[\w.+/-]{14}| -[abkpw]|pass|token|secret|key|bearer|stdin| set |パス/i;
