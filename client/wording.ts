import type { PaperInfo } from '../server/protocol';

export function count(amount: number, singular: string, plural = `${singular}s`): string {
  return `${amount.toLocaleString('en')} ${amount === 1 ? singular : plural}`;
}

/** Joins the parts that are present. */
export function byline(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(' · ');
}

/** "Smith 2019", for where there is no room for co-authors. */
export function shortLabel({ label }: PaperInfo): string {
  return label.replace(/ (et al\.|and \S+)(?= \d{4}$)/, '');
}
