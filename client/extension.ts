// First, since the server takes longer to start than all that follows.
import './server-process';
import { commands, window, type ExtensionContext } from 'vscode';
import type { ClientCommands } from '../server/protocol';
import { openExample } from './example';
import { setUpGpu } from './jobs/gpu';
import { addToLibrary, removeFromLibrary } from './jobs/library';
import { applyOnline, fetchAbstracts, findOnline, setServiceKey } from './jobs/online';
import { resetModel, retrain } from './jobs/retrain';
import { CurrentManuscript } from './manuscript';
import { Server } from './server';
import type { Services } from './services';
import { showError } from './text';
import { requireTrust } from './trust';
import { MapPanel } from './views/map';
import { Panel } from './views/panel';
import type { Row } from './views/related-rows';
import { RelatedWorkView } from './views/related-work';
import { showStatusBar } from './views/status-bar';
import { draftRelatedWork, findCitation, findUncitedClaims } from './writing/commands';
import { DraftsPanel } from './writing/drafts';
import { paperActions } from './writing/paper-actions';
import { askEditorModel, setUpWriter } from './writing/writer';

type Handler = (...parameters: never[]) => Promise<unknown>;

function ifTrusted(handler: Handler): Handler {
  return async (...parameters) => {
    requireTrust();
    await handler(...parameters);
  };
}

function commandHandlers(services: Services): Record<string, Handler> {
  const { context } = services;
  const drafts = new DraftsPanel(services);
  const actions = paperActions(services, drafts);
  const map = new MapPanel(services, actions);
  const training = new Panel(context, 'training', 'Retraining');
  const related = new RelatedWorkView(services);
  context.subscriptions.push(related);
  return {
    findCitation: () => findCitation(services, actions),
    draftRelatedWork: () => draftRelatedWork(services, actions),
    findUncitedClaims: () => findUncitedClaims(services, actions),
    chooseDraft: ({ place, id }: ClientCommands['autocite.chooseDraft']) => drafts.show(place, [id]),
    showMap: () => map.show(),
    openExample: () => openExample(context),
    'related.scope': () => related.chooseScope(),
    'related.cite': (row?: Row) => actions.cite(related.papersAt(row)),
    'related.draft': (row?: Row) => actions.draft(related.papersAt(row)),
    'related.open': (row?: Row) => actions.open(related.papersAt(row)),
    'related.dismiss': (row?: Row) => related.setDismissed(related.papersAt(row), true),
    'related.restore': (row?: Row) => related.setDismissed(related.papersAt(row), false),
    addToLibrary: ifTrusted(addToLibrary.bind(undefined, services)),
    removeFromLibrary: ifTrusted(() => removeFromLibrary(services)),
    findOnline: ifTrusted(() => findOnline(services)),
    fetchAbstracts: ifTrusted(() => fetchAbstracts(services)),
    applyOnline: ifTrusted(applyOnline.bind(undefined, services)),
    setServiceKey: () => setServiceKey(context.secrets),
    setUpWriter: ifTrusted(() => setUpWriter(context.secrets)),
    retrain: ifTrusted(() => retrain(services, training)),
    resetModel: ifTrusted(() => resetModel(services)),
    setUpGpu: ifTrusted(() => setUpGpu(services)),
  };
}

// Between loading an extension and activating it, VS Code waits for the window, which is then busy drawing the file.
const log = window.createOutputChannel('AutoCite', { log: true });
const server = new Server(log);
server.answer('autocite/write', askEditorModel);
const started = server.start();

export async function activate(context: ExtensionContext): Promise<void> {
  const services = { context, server, log, manuscript: new CurrentManuscript() };
  context.subscriptions.push(log, services.manuscript, showStatusBar(services));
  for (const [name, handler] of Object.entries(commandHandlers(services))) {
    const run: Handler = (...parameters) => handler(...parameters).catch(showError);
    context.subscriptions.push(commands.registerCommand(`autocite.${name}`, run));
  }
  await started;
}

export async function deactivate(): Promise<void> {
  await server.dispose();
}
