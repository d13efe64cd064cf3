// Wording that the server, the command line and the editor's client share.

/** "1 paper", "2,048 papers". */
export function counted(amount: number, singular: string, plural = `${singular}s`): string {
  return `${amount.toLocaleString('en')} ${amount === 1 ? singular : plural}`;
}

/** Joins the parts that are present. */
export function byline(...parts: (string | number | false | undefined)[]): string {
  return parts.filter(Boolean).join(' · ');
}

/** One line for a label or a notification, where `$(name)` would be an icon and `[text](address)` a link. */
export function inert(text: string): string {
  return text.replace(/\s+/g, ' ').replace(/([$\]])\(/g, '$1\u200b(');
}
