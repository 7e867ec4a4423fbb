import { memoize } from "./lazy.ts";

/**
 * Whether `text` is the given literal pieces in order, with anything between them: `a*b` is `["a", "b"]`.
 * Taking each piece at its first occurrence is enough, so no input can make this backtrack as a regex would.
 */
export function matchesPieces(pieces: readonly string[], text: string): boolean {
  const first = pieces[0] ?? "";
  if (pieces.length <= 1) return text === first;
  const last = pieces[pieces.length - 1]!;
  if (!text.startsWith(first) || !text.endsWith(last)) return false;
  let at = first.length;
  for (let index = 1; index < pieces.length - 1; index++) {
    const found = text.indexOf(pieces[index]!, at);
    if (found === -1) return false;
    at = found + pieces[index]!.length;
  }
  return at <= text.length - last.length;
}

const piecesOf = memoize((pattern: string) => pattern.split("*"), 1000);

/** Matches the whole of `text`; `*` stands for any run of characters and nothing else is special. */
export function matchesWildcard(pattern: string, text: string): boolean {
  return pattern.includes("*") ? matchesPieces(piecesOf(pattern), text) : pattern === text;
}
