import { addScaled, normalise } from '../../../model/text/vectors';
import { quantise, rowCosine } from '../index/meaning';
import { evenly, type Inquiry, type Signal, type Signals } from './signal';
import { meanMeaning, topicOf } from './topic';

/** Cosines of a third are already telling, and the ranker likes inputs of unit size. */
const GAIN = 2;

/** Likeness in meaning, by the word table: to the passage, to the manuscript and to the papers cited around. */
export function vectorSignals(inquiry: Inquiry): Signals {
  const { catalogue, wording, place } = inquiry;
  const topic = topicOf(inquiry);
  const like = (vector: Float32Array, side: 'meaning' | 'profile'): Signal => {
    const query = quantise(vector);
    return query.some(Boolean) ? (slot) => GAIN * rowCosine(query, catalogue[side](slot)) : () => 0;
  };
  const neighbours = meanMeaning(catalogue, evenly(inquiry.neighbours));
  const recent = meanMeaning(catalogue, inquiry.recent);
  const blend = wording.nearMeaning.slice();
  addScaled(blend, wording.wideMeaning, 0.7);
  addScaled(blend, topic.stated, 0.3);
  addScaled(blend, neighbours, 0.7);
  addScaled(blend, recent, 0.2);
  const passageLikenesses = place ? catalogue.likenesses(normalise(blend)) : topic.likenesses;
  const cited = new Set(inquiry.cited);
  const values = {
    newLikePassage: (slot: number) => (cited.has(slot) ? 0 : GAIN * passageLikenesses[slot]),
    likeBib: like(
      catalogue.remember('bib meaning', () =>
        meanMeaning(catalogue, evenly([...catalogue.bib.keys()].slice(0, 2000))),
      ),
      'profile',
    ),
    likePassage: passageLikenesses,
    likeNear: like(wording.nearMeaning, 'meaning'),
    likeSentence: like(wording.sentenceMeaning, 'meaning'),
    likeWide: like(wording.wideMeaning, 'profile'),
    profileLikeNear: like(wording.nearMeaning, 'profile'),
    likeTopic: like(topic.stated, 'profile'),
    likeReferences: like(topic.cited, 'profile'),
    likeRecent: like(recent, 'profile'),
    likeNeighbours: like(neighbours, 'profile'),
  };
  // Listed twice, it brings twice as many papers: it is the only lead that needs no shared word.
  return { values, leads: [passageLikenesses, passageLikenesses] };
}
