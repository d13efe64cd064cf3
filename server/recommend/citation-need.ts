import { againstNothing, type List } from '../../model/ranker/perceptron';
import { OTHER } from '../../model/text/markers';
import { gist } from './confidence';
import { readWords } from './index/words';

/** The ways in which a sentence shows whose claim it makes. Their weights are learned. */
const CUES = [
  /\b(I|[Ww]e|[Oo]ur|[Mm]y|us)\b/g,
  /\b(I|[Ww]e) (\w+ )?(us|follow|adopt|employ|appl|rel[yi]|buil[dt] (up)?on)/g,
  /\b([Oo]ur|[Mm]y)\b/g,
  /\b(results?|achieves?d?|yields?|obtain(s|ed)?|outperforms?|gains?|improves?|report(s|ed)? here)\b/gi,
  /\d\.\d|%/g,
  /\b(this|next|following|previous|last) (chapter|section|paper|thesis|book|work|example|case)\b/gi,
  /\b(figure|fig|table|section|chapter|equation|eq|appendix|listing|lemma)s?\b/gi,
  /\[MATH\]/g,
  /^(this|these|that|it|thus|hence|so|then|therefore|note|here|if|let|now|however|but)\b/gi,
  /\b(previous|prior|earlier|recent|existing|past|early|original)(ly)?\b/gi,
  /\b(studies|works?|literature|authors|researchers|research|approaches|surveys?|reviews?|experiments)\b/gi,
  /\b(proposed|introduced|developed|reported|suggested|argued|demonstrated|studied|investigated|discovered)\b/gi,
  /\b(shown|showed|found|observed|described|discussed|noted|established|pointed)\b/gi,
  /\b(has|have) (also |long |\w+ly )?(been|shown|\w+ed)\b/gi,
  /\b(widely|commonly|well.known|known|popular|standard|traditional|state.of.the.art|classic(al)?)\b/gi,
  /\b(such as|e\.g|including|for (example|instance)|among others)\b/gi,
  /\b(many|several|various|numerous|other|some)\b/gi,
  /\b(see|cf|et al|according to|following|based on|due to)\b/gi,
  /\b(methods?|algorithms?|theory|models?|techniques?|frameworks?|packages?|data ?sets?|corpus|tools?)\b/gi,
  /\b(will|would|should|must|can|could|cannot|you)\b/gi,
  /(?<=\S\s)\p{Lu}\p{Ll}+/gu,
  /\b\p{Lu}\p{L}*\p{Lu}/gu,
  /\d+/g,
  /[?!]/g,
];

export function needList(sentence: string): List {
  const text = sentence.replaceAll(OTHER, '');
  // The constant tells a sentence without cues from the row of zeros.
  return againstNothing([
    1,
    ...CUES.map((cue) => Math.log1p(text.match(cue)?.length ?? 0)),
    ...gist(readWords(text)),
  ]);
}
