// Plain text to LaTeX that prints that text and does nothing else.
import { ACCENTS, LETTERS } from '../../latex/symbols';

const pairs = (list: string): [string, string][] =>
  list
    .trim()
    .split(/\s+/)
    .map((item) => [item[0], item.slice(1)]);

const TEXT = new Map([
  ...pairs(String.raw`
    %\% &\& _\_ $\$ #\# {\textbraceleft{} }\textbraceright{} \\textbackslash{} ~\textasciitilde{}
    ^\textasciicircum{} <\textless{} >\textgreater{} |\textbar{} –-- —--- ‐- ‑- −- ’' ”''
    …\ldots{} °\textdegree{} ®\textregistered{} ™\texttrademark{} ©\textcopyright{} £\pounds{} §{\S}`),
  ...[...LETTERS].map(([name, letter]): [string, string] => [letter, `{\\${name}}`]),
  ['‘', '`'],
  ['“', '``'],
]);

const SYMBOLS = new Map(
  pairs(String.raw`
    α\alpha β\beta γ\gamma δ\delta ε\epsilon ϵ\epsilon ζ\zeta η\eta θ\theta ι\iota κ\kappa λ\lambda μ\mu µ\mu ν\nu
    ξ\xi π\pi ρ\rho σ\sigma τ\tau υ\upsilon φ\phi ϕ\phi χ\chi ψ\psi ω\omega Γ\Gamma Δ\Delta ∆\Delta Θ\Theta Λ\Lambda
    Ξ\Xi Π\Pi Σ\Sigma Υ\Upsilon Φ\Phi Ψ\Psi Ω\Omega ℓ\ell ±\pm ×\times ·\cdot ≤\leq ≥\geq ≠\neq ≈\approx ∼\sim
    ≃\simeq ∞\infty →\rightarrow ←\leftarrow ↔\leftrightarrow ∈\in ∂\partial ∇\nabla √\surd ⊙\odot ∗\ast ′'
    ″'' ⁰^0 ¹^1 ²^2 ³^3 ⁴^4 ⁺^+ ⁻^- ₀_0 ₁_1 ₂_2 ₃_3 ₄_4`),
);

/** Vietnamese hooks and ties need a package. */
const ACCENT_COMMANDS = new Map(
  [...ACCENTS].flatMap(([name, mark]) => (/^[ht]$/.test(name) ? [] : [[mark, name]])),
);

/** Commands of LaTeX itself that only print. One that needs a package could break the author's build. */
const MATH_COMMANDS = new Set([
  ...SYMBOLS.values(),
  ...`varepsilon varphi le ge to log ln exp sin cos min max sqrt frac bar hat tilde vec dot overline prime circ
    star dagger mp ll gg sum prod int cap cup otimes oplus ldots cdots hbar mathrm mathbf mathit mathcal mathsf`
    .split(/\s+/)
    .map((name) => `\\${name}`),
]);

/** As in Markdown, dollars with a space just inside them or a digit just after are money. */
export const FORMULA = /\$(?=\S)[^$\n]*[^\s$\\]\$(?!\d)/g;

function isBenign(formula: string): boolean {
  const commands = formula.match(/\\(?:[a-zA-Z]+|.)/g) ?? [];
  // A group counts as one symbol, which leaves stray braces and doubled scripts in plain sight.
  let flat = formula.slice(1, -1).replace(/\\(?:[a-zA-Z]+|.)/g, 'x');
  const isWellFormed = (part: string): boolean => !/[_^]\s*([_^']|$)|([_^])\s*\w\s*([_^]\w)?\2/.test(part);
  for (let inner; (inner = /\{([^{}]*)\}/.exec(flat)) && isWellFormed(inner[1]);) {
    flat = flat.replace(inner[0], 'x');
  }
  return (
    commands.every((command) => MATH_COMMANDS.has(command) || /^\\[,;! %]$/.test(command)) &&
    !/\\(?:sqrt|bar|hat|tilde|vec|dot|overline|math[a-z]+)(?![a-z]|\s*\{| \w)|\\frac(?!\{[^{}]*\}\{)/.test(
      formula,
    ) &&
    /^[\w\s^+\-*/=<>()[\].,:;!|']+$/.test(flat) &&
    isWellFormed(flat)
  );
}

/** LaTeX's default font encoding lacks these letters, and stops at them. */
export const T1_LETTERS = 'ðÐþÞđĐŋŊąĄęĘįĮųŲǫǪǭǬ';

function escapeCharacter(character: string): string {
  const latex = commandFor(character);
  return T1_LETTERS.includes(character) ? `{\\fontencoding{T1}\\selectfont{}${latex.slice(1)}` : latex;
}

function commandFor(character: string): string {
  const symbol = SYMBOLS.get(character);
  if (symbol) return `\\ensuremath{${/^[_^']/.test(symbol) ? '{}' : ''}${symbol}}`;
  const [letter, ...marks] = character.normalize('NFD');
  if (
    TEXT.has(character) ||
    !marks.length ||
    !/[a-z]/i.test(letter) ||
    !marks.every((mark) => ACCENT_COMMANDS.has(mark))
  ) {
    return TEXT.get(character) ?? character;
  }
  // An inner accent keeps its own braces, without which biber gives pdfLaTeX half a character to accent.
  return marks.reduce((inner, mark) => `{\\${ACCENT_COMMANDS.get(mark)}{${inner}}}`, letter);
}

/** Signs that LaTeX prints as they are, without any package. */
const BUILT_IN = '¡¢¤¥¦ª¬¶º¼½¾¿÷†‡•‰€↑↓⟨⟩';

/** Whether a character compiles in any document, once it is escaped. */
export const hasCommand = (character: string): boolean =>
  BUILT_IN.includes(character) || /^\p{ASCII}+$/u.test(commandFor(character));

/** A letter can stay as it is in a file that has it already, or that has others of Western Europe. */
function isNative(character: string, model: string): boolean {
  const western = /(?![ðÐþÞ×÷])[À-ÿ]/;
  return (
    /\p{sc=Latin}/u.test(character) &&
    character >= 'À' &&
    (model.includes(character) || (western.test(character) && western.test(model)))
  );
}

function escapeProse(text: string, model: string): string {
  return text
    .replace(/(?<=^|[\s([])"(?=\S)/g, '“')
    .replaceAll('"', '”')
    .replace(/[^a-zA-Z\d ]/gu, (character) =>
      isNative(character, model) ? character : escapeCharacter(character),
    );
}

/** Whether it reads as it should once escaped: it has no LaTeX but benign formulas. */
export function printsCleanly(text: string): boolean {
  return !/[\\{}]/.test(text.replace(FORMULA, (formula) => (isBenign(formula) ? '' : '{')));
}

/** Benign formulas survive. Accents become commands, unless `model`, the file that it is for, spells them out. */
export function escapeLatex(text: string, model = ''): string {
  const clean = text
    .normalize('NFC')
    .replace(/\s+/g, ' ')
    .replace(/\p{C}/gu, '')
    .replace(/[ﬀ-ﬆ]/g, (ligature) => ligature.normalize('NFKC'));
  const formulas = clean.match(FORMULA) ?? [];
  return clean
    .split(FORMULA)
    .map((prose, i) => {
      const formula = formulas[i] ?? '';
      return formula && isBenign(formula)
        ? escapeProse(prose, model) + formula
        : escapeProse(prose + formula, model);
    })
    .join('');
}
