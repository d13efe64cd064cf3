/** A failure that the user can act on. Its message is one line that names the file and the cause. */
export class UserError extends Error {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
