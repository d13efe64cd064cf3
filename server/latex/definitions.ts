import { type Input, type Stretch, textOf } from './input';
import { expandList, expandName, type Macro } from './macros';
import type { Handler, Reader } from './reader';

function commandName(input: Input): string | undefined {
  const argument = input.argument();
  return argument && /^\s*\\([a-zA-Z@]+|.)\s*$/.exec(textOf(argument))?.[1];
}

function define(reader: Reader, name: string | undefined, head: Omit<Macro, 'body'>, body?: Stretch): void {
  if (!name || !body || body.unclosed) return;
  // A definition made by another macro takes that macro's arguments, and doubles its own signs.
  const text = textOf(body).replace(/#(#|\d)/g, (whole, sign: string) => {
    if (!body.args) return whole;
    const argument = body.args[Number(sign) - 1];
    return sign === '#' ? '#' : argument ? expandName(argument, reader.lookup) : '';
  });
  reader.define(name, { ...head, body: text });
  reader.readLatent(body);
}

const newCommand: Handler = (reader, input, command) => {
  input.take('*');
  const name = commandName(input);
  const [count, fallback] = [input.optional(), input.optional()];
  const mandatory = 'm'.repeat(Math.min(9, Math.max(0, (count && parseInt(textOf(count))) || 0)));
  const head = fallback
    ? { parameters: mandatory.replace('m', 'o'), defaults: [textOf(fallback)] }
    : { parameters: mandatory };
  const body = input.argument(true);
  if (command !== 'providecommand' || !name || !reader.lookup(name)) define(reader, name, head, body);
};

const documentCommand: Handler = (reader, input) => {
  const name = commandName(input);
  const specification = input.group();
  const kinds = [
    ...(specification ? textOf(specification) : '').matchAll(/O\s*\{([^{}]*)\}|\{[^{}]*\}|[mosv]/g),
  ];
  const parameters = kinds.filter(([kind]) => kind[0] !== '{').slice(0, 9);
  const head = {
    parameters: parameters.map(([kind]) => (kind === 'v' ? 'm' : kind[0].toLowerCase())).join(''),
    defaults: parameters.map(([, fallback]) => fallback),
  };
  define(reader, name, head, input.group(true));
};

const def: Handler = (reader, input) => {
  const name = commandName(input);
  const pattern = input.match(/[^{}\n]{0,200}(?=\s?\s?\{)/y)?.[0].trim();
  const body = input.group(true);
  // Delimited parameters cannot be followed without being TeX.
  if (pattern !== undefined && /^(?:#+\d){0,9}$/.test(pattern) && name !== 'csname')
    define(reader, name, { parameters: pattern.replace(/#+\d/g, 'm') }, body);
};

function alias(reader: Reader, name: string | undefined, target: string | undefined): void {
  if (name && target)
    reader.define(name, reader.lookup(target) ?? { parameters: '', body: `\\${target}`, primitive: true });
}

const copyCommand: Handler = (reader, input) => {
  const name = commandName(input);
  input.take('=');
  alias(reader, name, commandName(input));
};

/** The macro under which an environment is known to hide its contents, or to stand for another. */
export const environmentMacro = (name: string): string => `begin ${name}`;

const newEnvironment: Handler = (reader, input, command) => {
  input.take('*');
  const [name] = expandList(input.group(), reader.lookup);
  if (command.includes('Document')) input.group();
  input.optional();
  input.optional();
  const [begin] = [input.group(true), input.group(true)];
  const hides = begin && /\\(?:comment|verbatim|Verbatim(?:Environment)?)\b/.test(textOf(begin));
  if (hides) reader.define(environmentMacro(name), { parameters: '', body: 'verbatim' });
};

const newVerbatim: Handler = (reader, input) => {
  input.optional();
  const [name] = expandList(input.group(), reader.lookup);
  reader.define(environmentMacro(name), { parameters: '', body: 'verbatim' });
};

/** The macro that holds an acronym, spelled out: titles seldom use the short form alone. */
export const acronymMacro = (label: string): string => `acronym ${label}`;

const newAcronym: Handler = (reader, input, command) => {
  input.optional();
  const label = input.group();
  const short = (command.startsWith('acro') ? input.optional() : input.group()) ?? label;
  const long = input.group();
  if (label && short && long)
    reader.define(acronymMacro(textOf(label)), {
      parameters: '',
      body: `${textOf(long)} (${textOf(short)})`,
    });
};

const declareCite: Handler = (reader, input, command) => {
  input.take('*');
  const name = commandName(input);
  input.optional();
  while (input.group(true));
  const body = command.includes('Multi') ? '\\cites' : '\\cite';
  if (name) reader.define(name, { parameters: '', body, primitive: true });
};

/** multibib makes a set of commands for each further bibliography. */
const newCites: Handler = (reader, input) => {
  for (const suffix of expandList(input.group(), reader.lookup))
    for (const command of ['bibliography', 'bibliographystyle']) alias(reader, command + suffix, command);
};

export const DEFINITIONS: [names: string, handler: Handler][] = [
  ['newcommand renewcommand providecommand DeclareRobustCommand newrobustcmd renewrobustcmd', newCommand],
  ['NewDocumentCommand RenewDocumentCommand DeclareDocumentCommand ProvideDocumentCommand', documentCommand],
  ['def gdef edef xdef', def],
  ['let LetLtxMacro NewCommandCopy', copyCommand],
  ['newenvironment renewenvironment NewDocumentEnvironment RenewDocumentEnvironment', newEnvironment],
  ['lstnewenvironment DefineVerbatimEnvironment excludecomment newtcblisting NewTCBListing', newVerbatim],
  ['newacronym newabbreviation acro acrodef', newAcronym],
  ['DeclareCiteCommand DeclareMultiCiteCommand DeclareAutoCiteCommand', declareCite],
  ['newcites', newCites],
  ['newif', (_, input) => void commandName(input)],
];
