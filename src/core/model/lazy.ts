/** Builds a value on first use, so that loading a module costs nothing. */
export function lazy<T>(build: () => T): () => T {
  let built: { value: T } | undefined;
  return () => (built ??= { value: build() }).value;
}

/** Remembers the answer for each key. With `most`, it starts afresh on reaching that many. */
export function memoize<K, V>(compute: (key: K) => V, most: number = Infinity): (key: K) => V {
  const answers = new Map<K, V>();
  return (key) => {
    const known = answers.get(key);
    if (known !== undefined || answers.has(key)) return known as V;
    if (answers.size >= most) answers.clear();
    const answer = compute(key);
    answers.set(key, answer);
    return answer;
  };
}

/** Remembers the answer for as long as the object lives. */
export function memoizeByObject<K extends object, V>(compute: (key: K) => V): (key: K) => V {
  const answers = new WeakMap<K, V>();
  return (key) => {
    const known = answers.get(key);
    if (known !== undefined || answers.has(key)) return known as V;
    const answer = compute(key);
    answers.set(key, answer);
    return answer;
  };
}

const SHORT_TEXT = 120;
const MOST_SHORT_TEXTS = 4000;

/**
 * Remembers the latest answer, and those for short texts that have come twice. Keeping the many that come only once
 * would cost the garbage collector more than it saves.
 */
export function memoizeRepeated<V extends {}>(compute: (text: string) => V): (text: string) => V {
  const seen = new Map<string, V | undefined>();
  let latest: { text: string; answer: V } | undefined;
  return (text) => {
    if (latest?.text === text) return latest.answer;
    const isShort = text.length <= SHORT_TEXT;
    const known = isShort ? seen.get(text) : undefined;
    if (known !== undefined) return known;
    const answer = compute(text);
    if (seen.size >= MOST_SHORT_TEXTS) seen.clear();
    if (isShort) seen.set(text, seen.has(text) ? answer : undefined);
    latest = { text, answer };
    return answer;
  };
}
