/** `textual` prints the authors as part of the sentence; `silent` prints nothing, as \nocite. */
export type CiteForm = 'parenthetical' | 'textual' | 'silent';

/** The commands of LaTeX, natbib, biblatex, apacite and their kin. A document's redefinitions keep their syntax. */
const STANDARD =
  /^(?:no|paren|text|auto|smart|super|foot|full|footfull|short|online)?cites?(?:[tp]|al[tp]|author|year(?:par)?|title|num|[tp]alias|A|N|NP)?$/;
const OTHER_NAMES = /^(?:bibentry|[a-z]*cquote)$/;
/** Settings and hooks of those packages, and ordinary words, that have "cite" in their names. */
const NOT_CITING =
  /@|^(?:declare|at(?:every|next|each)|if|set|def|new(?=cites)|mcite[a-z]|bibcite|bstctl|(?:ex|re|in|the)cite)|socitem|cite(?:style|text$|reset|index|setup|font|color|form|left|right|mid|punct|dash|delim|sep|open|close|label|key|tracker|cmd|command|count|hook|d$|me$|need|ation|brack|seer)|(?:need|add|missing|todo|fix)s?cite|(?:true|false)$/i;
const TEXTUAL =
  /^(?:textcites?|[af]?tvolcites?|cite(?:t|alt|author|talias|asnoun|name|fullauthor|A|N)|(?:new|name|possessive|pos|inline)cite|(?:full|short|mask)cite(?:A|author)|citet[A-Z]\w*|citeauthor\w*|citepos\w*)$/;

const uncapitalised = (name: string): string => name[0].toLowerCase() + name.slice(1);

export function isStandardCite(name: string): boolean {
  return STANDARD.test(uncapitalised(name));
}

/**
 * How a command cites, or undefined if it does not. Classes and packages bring their own commands,
 * so any name with "cite" in it counts unless it is known to be something else.
 */
export function citeForm(name: string): CiteForm | undefined {
  if (!(/cite/i.test(name) ? !NOT_CITING.test(name) : OTHER_NAMES.test(name))) return undefined;
  if (name.startsWith('nocite')) return 'silent';
  return TEXTUAL.test(uncapitalised(name)) ? 'textual' : 'parenthetical';
}
