// Companies word their warnings and legal notices in different ways, but the topics are the same. So a pattern holds
// the word stems of one topic in many languages, and a paragraph is known by how many topics it has.

export function countTopics(text: string, patterns: RegExp[]): number {
  const lower = text.toLowerCase();
  return patterns.filter((pattern) => pattern.test(lower)).length;
}
