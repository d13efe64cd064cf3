/** Far above real use; docs/reading.md lists them. Past one, reading goes on with a problem that says so. */
export const LIMITS = {
  fileBytes: 128 * 2 ** 20,
  includeDepth: 50,
  /** Arguments within arguments, and macros within macros. */
  nesting: 100,
  /** Characters that the macros of one file may expand to, given its length. */
  expansion: (length: number): number => 2_000_000 + 10 * length,
};
