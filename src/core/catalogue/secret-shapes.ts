import { lazy, memoizeRepeated } from "../model/lazy.ts";
import { MAY_HOLD_SECRET, NAME_SIGNS, type Shape, shapes, shapesInJson } from "./secret-patterns.ts";

export interface Secret {
  readonly start: number;
  readonly end: number;
  /** False for what stands in a secret's place but looks like a placeholder. It is masked, and not reported. */
  readonly likely: boolean;
}

export const MASK = "****";

/** A variable, a wildcard, a path, a switch, a port, a column, a mount or a branch's name: nothing to hide. */
const REFERENCE =
  /^(?:\$[{(]|\$\w+$|%\w+%$|[*`<]|\{\{|~\/|\.\.?\/|\/(?:[a-z.][\w.-]*|Users|Library)\/|[A-Z]:[\\/]|op:\/\/|(?:id|type)=|(?:true|false|null|none|\/[a-z]+|(?:[\d.]{7,15}:)?\d{1,5}(?::\d{1,5})?|\d\d?,\d\d?[a-z]*|sk(?:-[a-z]{1,12}|-\d{1,6})+)$)/;
const PLACEHOLDER =
  /^(?:your|my[-_]|test[-_]?(?:key|token|secret|pass|\d*$))|example|placeholder|change[-_]?me|replace|dummy|redacted|x{6}|\.\.\.|\*|_here$|^(?:password|postgres|secret|admin|root)\d*!?$/i;

function looksReal(value: string, evidence: Shape["evidence"]): boolean {
  if (evidence === "looks" || PLACEHOLDER.test(value)) return false;
  if (evidence === "form") return /\d/.test(value) || /[a-z].*[A-Z]|[A-Z]{8}/.test(value.slice(0, 80));
  // Words such as `created_at` follow many a `…_key=`; a secret has digits, capitals or signs, or is long.
  return value.length >= 20 || (value.length >= 8 && !/^[a-z_. -]+$/.test(value));
}

/** Names, even `useOAuth2Client`, are mostly syllables. Random text has few. */
function isJumbled(word: string): boolean {
  if (!/[a-z]/.test(word) || !/[A-Z]/.test(word) || !/\d/.test(word)) return false;
  const syllables = (word.match(/[A-Z]?[a-z]{2,}/g) ?? []).filter((piece) => /[aeiouy]/i.test(piece));
  return syllables.join("").length < word.length * 0.6;
}

/** The secrets in a text, in order and without overlaps. */
export const findSecrets = memoizeRepeated((text: string): readonly Secret[] =>
  MAY_HOLD_SECRET.test(text) ? secretsOf(shapes(), text) : [],
);

const findSecretsInJson = memoizeRepeated((text: string) => secretsOf(shapesInJson(), text));

function secretsOf(known: readonly Shape[], text: string): Secret[] {
  const found: Secret[] = [];
  const lowerCase = text.toLowerCase();
  for (const { signs, pattern: compiled, evidence } of known) {
    if (!signs.every((list) => list.some((sign) => lowerCase.includes(sign)))) continue;
    const pattern = compiled();
    for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
      const [start, end] = match.indices!.findLast((range) => range !== undefined)!;
      const value = text.slice(start, end);
      const isHidden = evidence === "looks" ? isJumbled(value) : !REFERENCE.test(value);
      if (isHidden) found.push({ start, end, likely: looksReal(value, evidence) });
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

const tellingShapes = lazy(() => shapes().filter(({ evidence }) => evidence !== "looks"));

export const holdsSecret = memoizeRepeated(
  (text: string) => MAY_HOLD_SECRET.test(text) && secretsOf(tellingShapes(), text).some(({ likely }) => likely),
);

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
