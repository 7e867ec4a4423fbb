// An expanded word is a plain string. A piece whose value we cannot work out stands between two private-use characters,
// which survive being parsed again as shell text.

const OPEN = "\uE000";
const CLOSE = "\uE001";
const MARK = /\uE000(\w*)\uE001/g;

/** Stands for the value of the named variable, or with no name for any other unknown text. */
export function unknown(name: string = ""): string {
  return `${OPEN}${name && name.replace(/\W/g, "")}${CLOSE}`;
}

export function isKnown(text: string): boolean {
  return !text.includes(OPEN);
}

export function startsUnknown(text: string): boolean {
  return text.startsWith(OPEN);
}

export function replaceUnknown(text: string, replacement: (name: string) => string): string {
  return isKnown(text) ? text : text.replace(MARK, (_, name: string) => replacement(name));
}

/** For people to read. */
export function shown(text: string): string {
  return replaceUnknown(text, (name) => (/^[A-Za-z_]/.test(name) ? `$${name}` : "…"));
}
