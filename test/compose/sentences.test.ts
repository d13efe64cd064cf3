import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { Networks } from '../../model/types';
import { isThin } from '../../server/compose/draft';
import { draftSentences } from '../../server/compose/sentences';
import { citedBy, node, request } from './support';

const texts = (...call: Parameters<typeof request>) =>
  draftSentences(request(...call)).map(({ text }) => text);
const best = (...call: Parameters<typeof request>) => draftSentences(request(...call))[0];
const ADAM = 'Adam: A Method for Stochastic Optimization';
const TREES = 'Extremely Randomized Trees';

describe('from a title alone', () => {
  it.each([
    [ADAM, 'Adam [CITE] is a method for stochastic optimization.'],
    ['Visualizing Data using t-SNE', '[CITE] explore the use of t-SNE to visualize data.'],
    [
      'Clathrin Facilitates the Morphogenesis of Retrovirus Particles',
      '[CITE] show that clathrin facilitates the morphogenesis of retrovirus particles.',
    ],
    [
      'Prevalence of Earth-size planets orbiting Sun-like stars',
      '[CITE] study the prevalence of Earth-size planets orbiting Sun-like stars.',
    ],
    ['Automatic Sarcasm Detection: A Survey', '[CITE] provide a survey of automatic sarcasm detection.'],
    [
      'Do Multi-Sense Embeddings Improve Natural Language Understanding?',
      '[CITE] ask whether multi-sense embeddings improve natural language understanding.',
    ],
    ['Active Learning Literature Survey', '[CITE] provide a survey of active learning.'],
    [
      'Measuring the Rotation Periods of Field Dwarfs with Kepler',
      '[CITE] measure the rotation periods of field dwarfs with Kepler.',
    ],
    ['Understanding Diffusion in Fe-Cr Alloys', '[CITE] examine diffusion in Fe-Cr alloys.'],
    ['Understanding the Lomb-Scargle Periodogram', '[CITE] examine the Lomb-Scargle periodogram.'],
    [
      'Practical bayesian optimization of machine learning algorithms',
      '[CITE] propose a method for practical Bayesian optimization of machine learning algorithms.',
    ],
    [
      'Citation Indexes for Science: A New Dimension in Documentation through Association of Ideas',
      '[CITE] describe citation indexes for science.',
    ],
    [
      'Global Inference for Sentence Compression: An Integer Linear Programming Approach',
      '[CITE] propose an integer linear programming approach to global inference for sentence compression.',
    ],
    [
      'GloVe: Global Vectors for Word Representation',
      'GloVe [CITE] provides global vectors for word representation.',
    ],
    ['Gene expression in mouse brain', '[CITE] study gene expression in the mouse brain.'],
    ['Service-Oriented Computing', '[CITE] examine service-oriented computing.'],
    [
      'Which Simple Types Have a Unique Inhabitant?',
      '[CITE] address the question “Which simple types have a unique inhabitant?”',
    ],
  ])('says of “%s”: %s', (title, sentence) => {
    expect(texts(title)).toContain(sentence);
    expect(best(title).kind).toBe('frame');
  });

  it('puts the stub first where the title is clipped, and offers its sentence unasked to nobody', () => {
    expect(
      draftSentences(request('Controlling a Robotic Arm by Brainwaves and Eye')).slice(0, 2),
    ).toMatchObject([{ kind: 'stub' }, { kind: 'frame', ghost: false }]);
  });

  it.each([
    ['Scikit-learn: Machine Learning in Python', 'Scikit-learn [CITE] provides machine learning in Python.'],
    ['GalSim: The modular galaxy image simulation toolkit', 'is a modular galaxy image simulation toolkit.'],
    ['BERT: Pre-training of Deep Bidirectional Transformers', 'BERT [CITE] provides pre-training of deep'],
    ['Definition of the Open Table Format (OTF)', 'the Open Table Format (OTF)'],
    ['The Dark Energy Camera', '[CITE] describe the Dark Energy Camera.'],
    ['Particle Velocimetry of Vortices in Condensates', ' particle velocimetry of vortices in condensates'],
    ['Ginzburg-Landau approach to elastic effects', 'Ginzburg-Landau approach'],
    ['Negation in Middle Dutch Subordinate Clauses', 'in Middle Dutch subordinate clauses'],
    ['The Size Distribution of Kuiper Belt Objects', 'of Kuiper Belt objects'],
    ['Type Inference for Scala Programs', 'for Scala programs'],
    ['Modular circuits from dna-based logic gates', 'DNA-based'],
    [
      'Polymorphic transitions in crystals: A new molecular dynamics method',
      'method for polymorphic transitions',
    ],
  ])('words “%s” with “%s”', (title, words) => {
    expect(best(title).kind).toBe('frame');
    expect(texts(title).join()).toContain(words);
  });

  it.each([
    ['a word that may be a name', 'Performance of the General Amber Force Field'],
    ['a rare word beside a name', 'A Telegraf Operator for Rubin Phalanx Applications'],
    ['a name of ordinary words', 'A Dynamical Mass for the Coma Cluster from Weak Lensing'],
    ['an article that must be guessed', 'Towards Application Portability in Platform as a Service'],
    ['a metaphor', 'The subtle business of model reduction for chemical kinetics'],
    ['a gerund that may be a verb', 'Bracketing Paradoxes and the English Lexicon'],
    ['a noun that may be the verb', 'Geometric loss functions for camera pose regression with deep learning'],
  ])('puts the stub first for %s, unless an abstract is known', (_, title) => {
    expect(draftSentences(request(title)).slice(0, 2)).toMatchObject([{ kind: 'stub' }, { kind: 'frame' }]);
    expect(best({ title, abstract: 'It is measured with care.' }).kind).toBe('frame');
  });

  it('treats a book as a book', () => {
    expect(
      best({ title: 'Statistical Machine Translation', type: 'book', authors: ['Koehn, Philipp'] }).text,
    ).toBe('[CITE] provides a book-length treatment of statistical machine translation.');
  });

  it.each([
    { title: 'Attention Is All You Need' },
    { title: 'Exchange Often and Properly in Molecular Dynamics' },
    { title: 'Understanding Consumption', type: 'book' },
    { title: 'Zur Theorie der Markoffschen Ketten' },
    { title: 'Q-Learning and Tic-Tac-Toe', type: 'online' },
    { title: 'Proceedings of the Tenth Conference on Parsing', type: 'proceedings' },
    { title: String.raw`Reading \input{secret} files` },
    { title: 'Minutes of the Fifth Plenary Meeting', type: 'docushare' },
    { title: '' },
  ])('offers only a stub, never as ghost text, for $title', (paper) => {
    expect(draftSentences(request(paper))).toMatchObject([
      { kind: 'stub', ghost: false, text: expect.stringMatching(/⟨.+⟩/) },
    ]);
  });

  it('is thin until there is an abstract', () => {
    expect(isThin(request(TREES).evidence)).toBe(true);
    expect(isThin(request({ title: TREES, abstract: 'We grow trees.' }).evidence)).toBe(false);
  });

  it('makes no subject of authors who are unknown', () => {
    const drafts = draftSentences(request({ title: 'Stellar Streams around Dwarf Galaxies', authors: [] }));
    expect(drafts.map(({ textual }) => textual)).toEqual([false]);
  });

  it('does not offer a retracted paper unasked', () => {
    expect(best(ADAM).ghost).toBe(true);
    expect(best({ title: ADAM, retracted: true }).ghost).toBe(false);
  });

  it('always gives one to three different drafts with one citation each', () => {
    const word = fc.constantFrom(
      ...'a the of for and is Using Learning How Do model Models Survey BERT : , ? ( ) - $x$ [CITE] ⟨ " On constructor'.split(
        ' ',
      ),
    );
    const words = fc.array(word, { maxLength: 9 }).map((list) => list.join(' '));
    fc.assert(
      fc.property(words, words, words, (title, more, typed) => {
        const drafts = texts(
          { title, abstract: `We propose ${more}.` },
          { sentences: citedBy(`[CITE] use ${more}`), typed: typed.replaceAll('[CITE]', '') },
        );
        expect(new Set(drafts).size).toBe(drafts.length);
        expect([1, 2, 3]).toContain(drafts.length);
        for (const text of drafts) expect(text.split('[CITE]')).toHaveLength(2);
      }),
      { numRuns: 600 },
    );
  });
});

describe('from more evidence', () => {
  it('turns the abstract to the third person, without its praise, and shows the passage', () => {
    const abstract = 'Trees vary. We propose a novel tree-based ensemble method. It is fast.';
    const draft = best({ title: TREES, abstract });
    expect(draft.text).toBe('[CITE] propose extremely randomized trees, a tree-based ensemble method.');
    expect(draft.grounds).toContainEqual({
      source: 'Abstract',
      text: 'We propose a novel tree-based ensemble method.',
    });
  });

  it('spells a name as the prose does', () => {
    const paper = { title: 'Bleu: A Method for Automatic Evaluation', abstract: 'We call it BLEU.' };
    expect(best(paper).text).toContain('BLEU');
  });

  it('names the method that the abstract names', () => {
    const paper = {
      title: 'Inductive Representation Learning on Large Graphs',
      abstract: 'We present GraphSAGE, a framework that embeds nodes.',
    };
    expect(texts(paper).join()).toContain('present GraphSAGE.');
  });

  it('takes a name only when several writers give it', () => {
    const title = 'Molecular Dynamics with Coupling to an External Bath';
    const says = [
      'We used the Berendsen barostat [CITE] throughout.',
      'Pressure was held by the Berendsen barostat [CITE].',
    ];
    expect(texts(title, { sentences: citedBy(...says) }).join()).toContain('the Berendsen barostat');
    expect(texts(title, { sentences: citedBy(says[0]) }).join()).not.toContain('Berendsen');
  });

  it('does not repeat even a title at length when the abstract has the same words', () => {
    const title =
      'Absolute humidity strongly modulates the survival of influenza viruses in temperate regions';
    expect(best(title).kind).toBe('frame');
    expect(best({ title, abstract: `We show that ${title.replace('strongly', 'clearly')}.` }).kind).toBe(
      'stub',
    );
  });

  it("shows the author's own earlier sentence as reuse, and only so", () => {
    const text = 'We train with a tuned variant of Adam [OTHER] [CITE] at rate [MATH].';
    const drafts = draftSentences(
      request(ADAM, { sentences: [{ text, own: true, citing: { title: 'My Thesis', authors: [] } }] }),
    );
    expect(drafts.filter(({ text }) => text.includes('tuned'))).toMatchObject([
      {
        kind: 'reuse',
        ghost: false,
        text: 'We train with a tuned variant of Adam [CITE] at rate ⟨formula or reference⟩.',
        grounds: [{ source: 'Your manuscript “My Thesis”' }],
      },
    ]);
  });

  it.each([
    [
      'how its method works',
      {
        title: 'A Global Model for Summarization',
        abstract: 'Our model uses an integer lin-ear program (ILP).',
      },
      [],
      'a global model for summarization that uses an integer linear program.',
    ],
    [
      'where it was tried',
      {
        title: 'A Global Model for Summarization',
        abstract: 'Experiments on the Gigaword corpus show gains.',
      },
      [],
      'and report results on the Gigaword corpus.',
    ],
    [
      'what others used it for, without their own things',
      { title: 'Bowtie: A Fast Aligner for Genomes' },
      [
        'The short reads were aligned using Bowtie [CITE].',
        'We used Bowtie [CITE] to align our short reads.',
      ],
      ' has been used to align short reads.',
    ],
  ])('adds %s', (_, paper, says, words) => {
    expect(best(paper, { sentences: citedBy(...says) }).text).toContain(words);
  });

  it.each([
    [
      'what its authors do on the way',
      'Topic Boundaries in Spoken Lectures',
      ['[CITE] approached the problem by clustering lexical cohesion graphs.'],
      'cluster lexical cohesion graphs',
    ],
    [
      'the label that several writers give it',
      'Recognizing Contextual Polarity in Short Phrases',
      ['We use', 'Words come from', 'One source is'].map(
        (lead) => `${lead} the subjectivity lexicon [CITE].`,
      ),
      'and describe the subjectivity lexicon',
    ],
    [
      'the kind of thing that its users take it for',
      'SimLex: Evaluating Semantic Models on Word Pairs',
      ['We tuned on the SimLex dataset [CITE].', 'Scores are on the SimLex dataset [CITE].'],
      'a dataset for evaluating semantic models',
    ],
    [
      'a label however its writers spell it',
      'Compositionality in Distributed Representations of Phrases',
      ['the skip-gram model', 'the Skip-gram model', 'Skipgram', 'skip gram'].map(
        (name) => `We use ${name} [CITE].`,
      ),
      'the skip-gram model',
    ],
    [
      'the class that others put it in',
      'Latent Dirichlet Allocation',
      [
        'We use Latent Dirichlet Allocation (LDA) [CITE].',
        'Topic models such as Latent Dirichlet Allocation [CITE] are common.',
        'Our topic model extends latent Dirichlet allocation [CITE].',
      ],
      'Latent Dirichlet allocation [CITE] is a topic model.',
    ],
  ])('says %s', (_, title, says, words) => {
    expect(texts(title, { sentences: citedBy(...says) }).join()).toContain(words);
  });

  it('does not credit its authors with what they only write about', () => {
    const sentences = citedBy('[CITE] criticise scores obtained by clustering lexical cohesion graphs.');
    expect(texts('Topic Boundaries in Spoken Lectures', { sentences }).join()).not.toContain('cohesion');
  });

  it('credits a tutorial with no method', () => {
    const paper = {
      title: 'Deep Learning for Dialogue Systems',
      abstract: 'This tutorial gives an overview.',
    };
    expect(texts(paper).join()).not.toMatch(/approach|method|propose/);
  });

  it('does not take a remark on a result for the working of a method', () => {
    const sentences = citedBy(
      'We gain over the parser of [CITE], which shows the effect of global beam search.',
      'The effect of global beam search was tested on this parser [CITE].',
    );
    expect(texts('A Greedy Parser for Dependency Trees', { sentences }).join()).not.toContain('beam');
  });

  it('gives the abbreviation that others use, after the very words that it stands for', () => {
    const asked = request('Minimum Error Rate Training for Tuning Translation Models', {
      sentences: citedBy('Weights come from MERT [CITE].', 'MERT [CITE] is slow.'),
    });
    const [first] = draftSentences({ ...asked, evidence: { ...asked.evidence, names: ['MERT', 'TM'] } });
    expect(first.text).toContain('minimum error rate training (MERT) for tuning translation models');
    expect(first.text).not.toContain('(TM');
  });

  it("names the manuscript's field only where the paper is of that field", () => {
    const manuscript = { ...node(), title: 'Coverage in Machine Translation' };
    const drafted = (...says: string[]) =>
      texts('Sequence Learning with Recurrent Memory', { manuscript, sentences: citedBy(...says) }).join();
    expect(drafted('Such networks did well in machine translation [CITE].')).toContain(
      'In the context of machine translation, [CITE] ',
    );
    expect(drafted('We use a recurrent encoder [CITE] for machine translation.')).not.toContain('context');
    expect(drafted('Such networks are slow [CITE].')).not.toContain('translation');
  });

  it('takes a method from the decoder only where the evidence credits the paper with it', () => {
    const sentences = citedBy(
      'Our forests follow the random splitting algorithm [CITE].',
      'Unlike a greedy pruning algorithm, this is cheap [CITE].',
    );
    const decoding = (method: string) =>
      ({
        write: () => [{ text: `[CITE] proposed a ${method} for the forests of trees.`, score: -1 }],
        likelihood: (_, all) => all.map(() => -3),
      }) as Partial<Networks> as Networks;
    const drafts = (method: string) =>
      draftSentences(request('Variance in Decision Trees', { sentences, networks: decoding(method) }));
    expect(drafts('random splitting algorithm')[0]).toMatchObject({
      kind: 'decoder',
      text: 'In a study of variance in decision trees, [CITE] present a random splitting algorithm.',
    });
    for (const method of ['greedy pruning algorithm', 'random pruning algorithm'])
      expect(drafts(method).map(({ kind }) => kind)).not.toContain('decoder');
  });
});

describe('the author steers', () => {
  it('agrees with the number of authors, in the tense of the manuscript', () => {
    expect(best({ title: TREES, authors: ['Geurts, Pierre'] }).text).toBe(
      '[CITE] examines extremely randomized trees.',
    );
    expect(best({ title: TREES, authors: ['Geurts, Pierre', 'others'] }).text).toBe(
      '[CITE] examine extremely randomized trees.',
    );
    expect(best(TREES, { manuscript: node(['[CITE] proposed bagging.']) }).text).toBe(
      '[CITE] examined extremely randomized trees.',
    );
  });

  it('leaves a blank for what only the author knows', () => {
    expect(best(ADAM, { intent: 'use' })).toMatchObject({
      text: 'We use Adam [CITE] to ⟨what you use it for⟩.',
      ghost: false,
    });
    for (const text of texts(ADAM, { intent: 'contrast' }))
      expect(text).toMatch(/, (whereas )?we ⟨how your work differs⟩\.$/);
  });

  it('gives a clause that is led by the name', () => {
    expect(best(ADAM, { form: 'clause' }).text).toBe('Adam [CITE] is a method for stochastic optimization');
  });

  it.each([
    ['More recently, ', 'More recently, [CITE] examine extremely randomized trees.'],
    ['[CITE] ', '[CITE] examine extremely randomized trees.'],
    ['Smith and Lee', 'Smith and Lee [CITE] examine extremely randomized trees.'],
    ['We build on ', 'We build on the work of [CITE] on extremely randomized trees.'],
    ['Unlike ', 'Unlike [CITE], who examine extremely randomized trees, ⟨your point⟩.'],
    ['Forests are very ', 'Forests are very ⟨the rest of your sentence⟩ [CITE].'],
  ])('goes on from “%s”', (typed, text) => {
    expect(best(TREES, { typed })).toMatchObject({ text, typed });
  });
});
