import { workspace, type TextDocumentChangeEvent } from 'vscode';
import type { Intent, Place } from '../../server/protocol';
import { counted } from '../../server/wording';
import { fetchAbstracts } from '../jobs/online';
import { focusDocument, placeAfter } from '../manuscript';
import type { DraftsState, Pages } from '../pages/messages';
import type { Services } from '../services';
import { requireTrust } from '../trust';
import { Panel } from '../views/panel';
import { chosenWriter } from './writer';

/** Sentences about one paper, or paragraphs about several. */
interface Subject {
  place: Place;
  ids: string[];
  intent: Intent;
  /** The writer is sent prose only when the author asks for drafts, never because they typed. */
  offline?: boolean;
}

const TYPING_PAUSE_MS = 300;

/**
 * Shows drafts with their evidence. Nothing is inserted until the author picks one. The panel takes the keyboard when
 * drafts are asked for; those that come later are drawn wherever the author is by then, and move nothing.
 */
export class DraftsPanel {
  private readonly panel: Panel<'drafts'>;
  /** A new object for each drawing, so that a slow answer to an earlier one is dropped. */
  private subject!: Subject;
  private typing?: NodeJS.Timeout;

  constructor(private readonly services: Services) {
    this.panel = new Panel(services.context, 'drafts', 'Drafts', (message) => this.receive(message));
    services.context.subscriptions.push(workspace.onDidChangeTextDocument((event) => this.follow(event)));
  }

  show(place: Place, ids: string[]): Promise<void> {
    return this.draw({ place, ids, intent: 'background' }, 'show');
  }

  /** A draft fits one version of the text, so an edit calls for new ones. */
  private follow(event: TextDocumentChangeEvent): void {
    if (!this.panel.isOpen || !event.contentChanges.length) return;
    if (event.document.uri.toString() !== this.subject.place.uri) return;
    this.subject = { ...this.subject, place: placeAfter(this.subject.place, event) };
    clearTimeout(this.typing);
    // It fails if the place is no longer in prose.
    this.typing = setTimeout(
      () => this.redraw({ offline: true }).catch(() => this.panel.close()),
      TYPING_PAUSE_MS,
    );
  }

  private async redraw(change: Partial<Subject>): Promise<void> {
    if (this.panel.isOpen) await this.draw({ ...this.subject, offline: false, ...change }, 'update');
  }

  private async draw(subject: Subject, how: 'show' | 'update'): Promise<void> {
    this.subject = subject;
    try {
      for await (const state of this.statesOf(subject)) {
        if (subject !== this.subject) return;
        this.panel[how](state);
        how = 'update';
      }
    } catch (error) {
      if (subject === this.subject) throw error;
    }
  }

  /** The drafts made on this machine, then those with the writer's. */
  private async *statesOf({ place, ids, intent, offline }: Subject): AsyncGenerator<DraftsState> {
    const { server, context } = this.services;
    if (ids.length > 1) {
      const heading = `Related work from ${counted(ids.length, 'paper')}`;
      yield { heading, ...(await server.request('autocite/relatedWork', { place, ids })), waiting: false };
      return;
    }
    const shown = { heading: 'Choose a sentence', intent };
    const asked = { place, id: ids[0], intent };
    const writer = offline ? undefined : await chosenWriter(context.secrets);
    yield { ...shown, ...(await server.request('autocite/drafts', asked)), waiting: writer !== undefined };
    if (writer)
      yield { ...shown, ...(await server.request('autocite/drafts', { ...asked, writer })), waiting: false };
  }

  private async receive(message: Pages['drafts']['message']): Promise<void> {
    const { server } = this.services;
    if (message.kind === 'intent') return this.redraw({ intent: message.intent });
    if (message.kind === 'fetchAbstracts') {
      requireTrust();
      await fetchAbstracts(this.services, () => this.panel.regainKeyboard());
      await server.settled();
      return this.redraw({ offline: true });
    }
    // New drafts are on their way, and this one would be refused.
    if (message.kind === 'insert' && message.action.place.version !== this.subject.place.version) return;
    // In this order, since a page that closes takes the keyboard along, and placeholders become tab stops only in
    // the active editor.
    this.panel.close();
    await focusDocument(this.subject.place.uri);
    if (message.kind === 'insert') await server.run('autocite.apply', message.action);
  }
}
