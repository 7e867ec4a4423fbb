export function median(items, weigh = (item) => item) {
  return items.toSorted((a, b) => weigh(a) - weigh(b))[items.length >> 1];
}
