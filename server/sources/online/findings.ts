import type { Home } from '../../home';
import type { Job } from '../../job';
import type { SourceBatch, SourceCitation, SourceRecord } from '../../library/records';
import { recentLookups } from '../../library/sources';
import { extendSource, type Lookup } from '../../library/write';

/** After this long a question is asked again, for new citing papers and retractions. */
const FRESH_MS = 30 * 24 * 3600_000;
/** Each save makes open editors index the library again, and a killed run loses what came since the last. */
const SAVE_EVERY_MS = 30_000;

/** What one service has said. Answers are saved with their papers, which is all that resuming needs. */
export class Findings {
  private records = new Map<string, SourceRecord>();
  private citations: SourceCitation[][] = [];
  private lookups: Lookup[] = [];
  private savedAt = Date.now();

  private constructor(
    private readonly home: Home,
    private readonly location: string,
    private readonly job: Job,
    private readonly answers: Map<string, string>,
  ) {}

  static async open(home: Home, location: string, job: Job): Promise<Findings> {
    return new Findings(home, location, job, await recentLookups(home, location, Date.now() - FRESH_MS, job));
  }

  answer<T>(question: string): T | undefined {
    const answer = this.answers.get(question);
    return answer === undefined ? undefined : JSON.parse(answer);
  }

  async add(question: string, answer: unknown, { records = [], citations = [] }: SourceBatch): Promise<void> {
    const lookup = { question, answer: JSON.stringify(answer) };
    this.answers.set(question, lookup.answer);
    this.lookups.push(lookup);
    for (const record of records)
      if (record.paper.abstract || !this.records.has(record.id)) this.records.set(record.id, record);
    this.citations.push(citations);
    if (Date.now() - this.savedAt > SAVE_EVERY_MS) await this.save();
  }

  /** Saves even after a cancel. */
  async save(): Promise<void> {
    if (!this.lookups.length) return;
    const batch = {
      records: [...this.records.values()],
      citations: this.citations.flat(),
      lookups: this.lookups,
    };
    const job = { ...this.job, signal: new AbortController().signal };
    await extendSource(this.home, { location: this.location, kind: 'online' }, batch, job);
    [this.records, this.citations, this.lookups, this.savedAt] = [new Map(), [], [], Date.now()];
  }
}
