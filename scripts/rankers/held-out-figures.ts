import { needList } from '../../server/recommend/citation-need';
import { chanceOf, clauseList } from '../../server/recommend/confidence';
import { type Rankers, rerank } from '../../server/recommend/ranking';
import { draw } from '../../server/retrain/exercise';
import type { Material, Solved } from './fit-rankers';

interface Trial {
  situation: Solved['situation'];
  opensSentence: boolean;
  /** Of the first right paper, from 1. */
  rank: number;
  chance: number;
  clauseChance: number;
}

const SAMPLED = 0.4;
const THRESHOLDS = [0.3, 0.4, 0.5, 0.6, 0.7];

function share<T>(items: readonly T[], holds: (item: T) => boolean): number {
  return Number((items.filter(holds).length / items.length).toFixed(3));
}

/** Ranking and ghost text on manuscripts that the rankers never saw, pooled over a sample of places. */
export class HeldOutFigures {
  private readonly trials: Trial[] = [];
  private readonly sentences: { cites: boolean; chance: number }[] = [];

  add({ solved, sentences }: Material, rankers: Rankers): void {
    for (const { measured, answers, codes, situation } of solved.filter(
      ({ measured }, i) => measured.slots.length && draw(i, 'trial') < SAMPLED,
    )) {
      const ranking = rerank(measured, { rankers, codes });
      this.trials.push({
        situation,
        opensSentence: measured.inquiry.wording.words[0].kind === 'cite',
        rank: ranking.ranked.findIndex(({ slot }) => answers.includes(slot)) + 1 || Infinity,
        chance: ranking.ranked[0].chance,
        clauseChance: chanceOf(clauseList(ranking), rankers.clause),
      });
    }
    for (const { text, cites } of sentences)
      this.sentences.push({ cites, chance: chanceOf(needList(text), rankers.need) });
  }

  print(): void {
    const of = (situation: Trial['situation']): Trial[] =>
      this.trials.filter((trial) => trial.situation === situation);
    const hits = (trials: Trial[]): object => ({
      places: trials.length,
      'hit@1': share(trials, ({ rank }) => rank <= 1),
      'hit@5': share(trials, ({ rank }) => rank <= 5),
    });
    const opening = (trials: Trial[]): Trial[] => trials.filter(({ opensSentence }) => opensSentence);
    console.table({
      typing: hits(of('first')),
      revising: hits(of('revision')),
      'opening a sentence, typing': hits(opening(of('first'))),
      'opening a sentence, revising': hits(opening(of('revision'))),
    });
    console.table(
      THRESHOLDS.map((threshold) => {
        const shown = ({ chance }: { chance: number }): boolean => chance >= threshold;
        const offered = ({ clauseChance }: Trial): boolean => clauseChance >= threshold;
        return {
          threshold,
          'in command: shown': share(of('first'), shown),
          'and right': share(of('first').filter(shown), ({ rank }) => rank === 1),
          'before it: right key': share(of('beforeCommand'), (trial) => offered(trial) && trial.rank === 1),
          'at uncited clause ends': share(of('clauseEnd'), offered),
          'mid-clause': share(of('midClause'), offered),
          'need: flagged': share(this.sentences, shown),
          'and citing': share(this.sentences.filter(shown), ({ cites }) => cites),
        };
      }),
    );
  }
}
