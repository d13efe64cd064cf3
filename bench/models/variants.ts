// The configurations that docs/models.md compares.
import { type AutoCiteConfig, OURS, PUBLISHED } from '../../model/autocite/config';
import { OUR_RECIPE, PUBLISHED_RECIPE, type Recipe } from '../../model/training/recipe';

export interface Variant {
  config: AutoCiteConfig;
  recipe: Recipe;
}

const vary = (base: Variant, config: Partial<AutoCiteConfig>, recipe: Partial<Recipe> = {}): Variant => ({
  config: { ...base.config, ...config },
  recipe: { ...base.recipe, ...recipe },
});

const published = { config: PUBLISHED, recipe: PUBLISHED_RECIPE };
/** The published network with the PyTorch yardstick's three departures. The ablations start from it. */
const repaired = vary(published, { activation: 'tanh' }, { linkWeight: 1, l2: 0 });
const ofWidth = (width: number): Variant =>
  vary(repaired, { width, readerWidth: width / 2, decoderWidth: width });

export const VARIANTS = {
  published,
  repaired,
  ours: { config: OURS, recipe: { ...OUR_RECIPE, titles: 0 } },
  'link only': vary(repaired, {}, { generationWeight: 0 }),
  'generation only': vary(repaired, {}, { linkWeight: 0 }),
  'no graph': vary(repaired, { fusion: 'contexts only' }),
  'no contexts': vary(repaired, { fusion: 'graph only' }),
  'no graph roles': vary(repaired, { graphRoles: false }),
  'no context roles': vary(repaired, { contextRoles: false }),
  concat: vary(repaired, { fusion: 'concat' }),
  add: vary(repaired, { fusion: 'add' }),
  'd 32': ofWidth(32),
  'd 64': ofWidth(64),
  'lambda 0.05': vary(repaired, {}, { linkWeight: 0.05 }),
  'lambda 0.2': vary(repaired, {}, { linkWeight: 0.2 }),
  'l 1': vary(repaired, { contexts: 1 }),
  'l 4': vary(repaired, { contexts: 4 }),
} satisfies Record<string, Variant>;
