// `autocite suggest FILE.tex[:LINE:COLUMN]`
import { newKey } from '../compose/entries/key-style';
import { renderDraft } from '../compose/render/insertion';
import { ENGLISH_ONLY, isEnglish } from '../compose/render/language';
import { draftSentences } from '../compose/sentences';
import { UserError } from '../errors';
import type { Home } from '../home';
import { shortAuthors } from '../paper';
import { LineIndex } from '../project/lines';
import { Recommender } from '../recommend/recommender';
import { openManuscript } from './open-manuscript';
import { printable } from './terminal';

export interface SuggestOptions {
  json?: boolean;
  limit: number;
  encoding?: string;
  without: ReadonlySet<string>;
}

export async function suggestForFile(
  target: string,
  home: Home,
  { json, limit, encoding, without }: SuggestOptions,
): Promise<void> {
  const [, name, line, column] = /^(.*?)(?::(\d+)(?::(\d+))?)?$/s.exec(target)!;
  const { workspace, file } = openManuscript(name, encoding);
  const text = workspace.textOf(file)!;
  const lines = new LineIndex(text);
  const lineCount = lines.positionAt(text.length).line + 1;
  if (line && (Number(line) < 1 || Number(line) > lineCount))
    throw new UserError(`${name}:${line}: the file has lines 1 to ${lineCount}`);
  if (Number(column) < 1) throw new UserError(`${target}: columns count from 1`);
  const recommender = new Recommender(home, { without });
  const manuscript = workspace.manuscriptOf(file);
  const cursor = line
    ? workspace.cursorAt(
        file,
        lines.offsetAt({ line: Number(line) - 1, character: column ? Number(column) - 1 : Infinity }),
      )
    : undefined;
  await recommender.settled();
  const advisor = recommender.advise(manuscript);
  const english = isEnglish(manuscript, cursor ?? workspace.cursorAt(file, text.length));
  const networks = without.has('autocite') ? undefined : recommender.networks;
  const found = cursor ? advisor.rank(cursor, { limit }) : advisor.missed({ limit });
  const keys: string[] = [];
  const suggestions = found.map((suggestion) => {
    const { paper, score, reason } = suggestion;
    const key = suggestion.key ?? newKey(paper, manuscript, keys);
    keys.push(key);
    const [draft] = english
      ? draftSentences({
          evidence: advisor.evidence(suggestion),
          manuscript: advisor.node,
          before: cursor?.passage.previous,
          networks,
        })
      : [];
    const sentence = draft
      ? renderDraft(draft, { key, paper }, manuscript, { file, offset: 0 }).text.replace(/\s+/g, ' ').trim()
      : '';
    return {
      key,
      title: paper.title,
      score: Number(score.toPrecision(3)),
      reason,
      sentence,
      inBibliography: suggestion.key !== undefined,
    };
  });

  const unread = manuscript.problems.filter(({ severity }) => severity === 'error').slice(0, 3);
  const notes = [
    recommender.status.problem,
    ...unread.map(
      (problem) =>
        `${problem.file}:${new LineIndex(workspace.textOf(problem.file) ?? '').positionAt(problem.start).line + 1}: ${problem.message}`,
    ),
    found.length > 0 && !english && ENGLISH_ONLY,
    found.length === 0 &&
      'Nothing to suggest: add entries to the .bib, or papers to the library with "autocite add".',
  ];
  for (const note of notes) if (note) console.error(printable(note));
  if (json) return console.log(JSON.stringify({ suggestions }, null, 2));
  suggestions.forEach(({ key, title, reason, sentence, inBibliography }, i) => {
    const { paper } = found[i];
    const byline = `${shortAuthors(paper)} ${paper.year ?? ''}`.trim();
    const heading = `${i + 1}. ${key}${inBibliography ? '' : ' (not in your .bib)'}: ${title}`;
    console.log(
      printable(
        [heading, [byline, reason].filter(Boolean).join(' · '), sentence].filter(Boolean).join('\n   '),
      ) + '\n',
    );
  });
}
