import { memoize } from "../model/lazy.ts";
import { matchesWildcard } from "../model/wildcard.ts";
import type { Condition, Invocation } from "./entry.ts";

const termsOf = memoize((condition: string) => condition.split(" "));
const alternativesOf = memoize((term: string) => term.split("|"));

export function holds(condition: Condition, call: Invocation): boolean {
  if (typeof condition === "function") return condition(call);
  if (typeof condition !== "string") return condition.some((one) => holds(one, call));
  return termsOf(condition).every((term) =>
    term[0] === "!" ? !termHolds(term.slice(1), call) : termHolds(term, call),
  );
}

function termHolds(term: string, call: Invocation): boolean {
  if (term === "@stdin") return call.stdin !== undefined;
  if (term[0] !== "-" && term[0] !== "$") return call.operands.some((operand) => matchesAny(term, operand));
  const equals = term.indexOf("=");
  const name = equals === -1 ? term : term.slice(0, equals);
  const values = name[0] === "$" ? [call.env(name.slice(1)) ?? ""].filter(Boolean) : call.values(name);
  if (equals === -1) return name[0] === "$" ? values.length > 0 : call.has(name);
  return values.some((value) => matchesAny(term.slice(equals + 1).toLowerCase(), value.toLowerCase()));
}

/** Whether `text` is one of `a|b*`. */
function matchesAny(alternatives: string, text: string): boolean {
  return alternativesOf(alternatives).some((pattern) => matchesWildcard(pattern, text));
}
