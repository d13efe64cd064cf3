/** UTF-16 offsets into a file's text, as the editor holds it (no byte order mark); `end` is exclusive. */
export interface Span {
  start: number;
  end: number;
}

export interface Problem extends Span {
  file: string;
  /** Stable and hyphenated, such as `broken-entry`. */
  code: string;
  severity: 'error' | 'warning' | 'info';
  message: string;
}

export interface TextEdit extends Span {
  file: string;
  text: string;
}
