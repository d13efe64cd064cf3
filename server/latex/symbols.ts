const pairs = (table: string): [string, string][] =>
  table
    .trim()
    .split(/\s+/)
    .map((pair) => [pair.slice(0, pair.indexOf('=', 1)), pair.slice(pair.indexOf('=', 1) + 1)]);

/** Accent commands and their combining marks. */
export const ACCENTS = new Map(
  pairs(`\`=\u0300 '=\u0301 ^=\u0302 ~=\u0303 ==\u0304 u=\u0306 .=\u0307 "=\u0308 h=\u0309 r=\u030a H=\u030b
    v=\u030c d=\u0323 c=\u0327 k=\u0328 b=\u0331 t=\u0361 textcommabelow=\u0326`),
);

/** Letters, which swallow the space after them: `Stra\ss e` is one word. */
export const LETTERS = new Map(
  pairs('ss=ß ae=æ AE=Æ oe=œ OE=Œ aa=å AA=Å o=ø O=Ø l=ł L=Ł i=ı j=ȷ dh=ð DH=Ð th=þ TH=Þ dj=đ DJ=Đ ng=ŋ NG=Ŋ'),
);

const GREEK =
  pairs(`alpha=α beta=β gamma=γ delta=δ epsilon=ε zeta=ζ eta=η theta=θ iota=ι kappa=κ lambda=λ mu=μ
  nu=ν xi=ξ pi=π rho=ρ sigma=σ tau=τ upsilon=υ phi=φ chi=χ psi=ψ omega=ω Gamma=Γ Delta=Δ Theta=Θ Lambda=Λ Xi=Ξ
  Pi=Π Sigma=Σ Phi=Φ Psi=Ψ Omega=Ω`);
const SPACES = '\\ , ; : > space quad qquad enspace thinspace newline linebreak hfill nobreakspace newblock';

/** Commands that print a fixed text. */
export const SYMBOLS = new Map<string, string>([
  ...pairs(`&=& %=% $=$ #=# _=_ {={ }=} ldots=… dots=… textellipsis=… textendash=– textemdash=— slash=/ hyphen=-
    hyp=- textquoteleft=‘ textquoteright=’ textquotesingle=' textquotedblleft=“ textquotedblright=” textquotedbl="
    glqq=„ grqq=“ guillemotleft=« guillemotright=» guillemetleft=« guillemetright=» og=« fg=» lq=‘ rq=’ S=§ P=¶
    textbackslash=\\ backslash=\\ textless=< textgreater=> textbar=| textunderscore=_ textasciitilde=~ textpm=±
    textasciicircum=^ textbraceleft={ textbraceright=} textdollar=$ textpercent=% textampersand=& textdegree=°
    degree=° texttimes=× times=× pm=± sim=∼ textregistered=® texttrademark=™ copyright=© textcopyright=© pounds=£
    textsterling=£ euro=€ texteuro=€ dag=† textdagger=† textbullet=• textperiodcentered=· textexclamdown=¡
    textquestiondown=¿ textminus=− TeX=TeX LaTeX=LaTeX LaTeXe=LaTeX2e BibTeX=BibTeX eg=e.g. ie=i.e. etc=etc.
    cf=cf. vs=vs. wrt=w.r.t. onedot=. bibrangedash=– bibinitperiod=. bibinithyphendelim=.- BBA=& BPBI=. BHBI=.-
    apj=ApJ apjl=ApJL apjs=ApJS aj=AJ aap=A&A aaps=A&AS araa=ARA&A mnras=MNRAS pasp=PASP nat=Nature`),
  ...GREEK,
  ...GREEK.map(([name, letter]): [string, string] => [`text${name}`, letter]),
  ...[...SPACES.split(' '), ' ', '\n', '\r', '\t'].map((name): [string, string] => [name, ' ']),
  ['etal', 'et al.'],
]);

/** Commands without arguments that print nothing. In a title, any other unknown command stands for its name. */
export const SWITCHES =
  /^(?:em|it|bf|sc|rm|sf|tt|sl|cal|\w+(?:shape|series|family|size|skip|break|style|spacing|font)|tiny|small|large|Large|LARGE|huge|Huge|relax|protect|xspace|unskip|ignorespaces|noindent|centering|sloppy|boldmath|[bB]group|egroup|begingroup|endgroup|leavevmode|global|long|expandafter|else|fi|if\w*|null|strut|par|cprime|.*@.*|[^a-zA-Z])$/;
