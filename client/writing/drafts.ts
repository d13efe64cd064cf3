import { commands } from 'vscode';
import type { Intent, Place } from '../../server/protocol';
import { focusDocument } from '../manuscript';
import type { Pages } from '../pages/messages';
import type { Services } from '../services';
import { count } from '../wording';
import { Panel } from '../views/panel';
import { chosenWriter } from './writer';

/** Shows drafts with their evidence. Nothing is inserted until the author picks one. */
export class DraftsPanel {
  private readonly panel: Panel<'drafts'>;
  /** A new object for each showing, so that a slow writer's answer to an earlier one is dropped. */
  private subject!: { place: Place; showAgain(intent?: Intent): Promise<void> };

  constructor(private readonly services: Services) {
    this.panel = new Panel(services.context, 'drafts', 'Drafts', (message) => this.receive(message));
  }

  async showSentences(place: Place, id: string, intent: Intent = 'background'): Promise<void> {
    const { server, context } = this.services;
    const subject = (this.subject = {
      place,
      showAgain: (other = intent) => this.showSentences(place, id, other),
    });
    const [offline, writer] = await Promise.all([
      server.request('autocite/drafts', { place, id, intent }),
      chosenWriter(context.secrets),
    ]);
    if (subject !== this.subject) return;
    const shown = { heading: 'Choose a sentence', intent };
    this.panel.show({ ...shown, ...offline, waiting: writer !== undefined });
    if (!writer) return;
    const written = await server.request('autocite/drafts', { place, id, intent, writer });
    if (subject === this.subject) this.panel.update({ ...shown, ...written, waiting: false });
  }

  async showParagraphs(place: Place, ids: string[]): Promise<void> {
    this.subject = { place, showAgain: () => this.showParagraphs(place, ids) };
    const drafts = await this.services.server.request('autocite/relatedWork', { place, ids });
    this.panel.show({
      ...drafts,
      heading: `Related work from ${count(ids.length, 'paper')}`,
      waiting: false,
    });
  }

  private async receive(message: Pages['drafts']['message']): Promise<void> {
    const { server } = this.services;
    const { place } = this.subject;
    if (message.kind === 'intent') return this.subject.showAgain(message.intent);
    if (message.kind === 'fetchAbstracts') {
      await commands.executeCommand('autocite.fetchAbstracts');
      await server.settled();
      if (this.panel.isOpen) await this.subject.showAgain();
      return;
    }
    if (message.kind !== 'insert') return this.panel.close();
    // A draft's placeholders become tab stops only in the active editor.
    await focusDocument(place.uri);
    this.panel.close();
    await server.run('autocite.apply', message.action);
    // A page takes the focus a moment after it is shown, and may have taken it along as it closed.
    await focusDocument(place.uri);
  }
}
