import { EventEmitter, extensions, window, workspace, type Disposable, type LogOutputChannel } from 'vscode';
import { LanguageClient, State } from 'vscode-languageclient/node';
import {
  type ClientRequests,
  type Commands,
  COMPLETION,
  type InitializationOptions,
  type Notifications,
  type Requests,
  type Settings,
} from '../server/protocol';
import { BibliographySaver } from './bibliography-saver';
import { MANUSCRIPT_LANGUAGES } from './manuscript';
import { serverProcess } from './server-process';

const LATEX_WORKSHOP = 'James-Yu.latex-workshop';
/** VS Code asks only the providers whose selector fits best, so ours is as exact as LaTeX Workshop's. */
const DOCUMENTS = [...MANUSCRIPT_LANGUAGES, 'bibtex'].map((language) => ({ scheme: 'file', language }));

const hasLatexWorkshop = (): boolean => extensions.getExtension(LATEX_WORKSHOP) !== undefined;

/** Only what the server knows: the writer's settings travel with the requests that use them. */
function serverSettings(): Partial<Settings> {
  const settings = workspace.getConfiguration('autocite');
  return {
    ghostText: settings.get('ghostText'),
    inlayHints: settings.get('inlayHints'),
    encoding: settings.get('encoding'),
  };
}

/** The language server, with its messages typed. */
export class Server {
  private readonly changed = new EventEmitter<void>();
  /** Fires when what is on show should be asked for again. */
  readonly onChanged = this.changed.event;
  private readonly client: LanguageClient;
  private readonly files = workspace.createFileSystemWatcher('**/*.{tex,bib,bbl,sty,cls}');
  private readonly saver = new BibliographySaver();
  private besideFullList = false;
  private readonly listeners = [
    // It comes without a reload when it is installed, or when the workspace is trusted.
    extensions.onDidChange(
      () => this.client.isRunning() && hasLatexWorkshop() !== this.besideFullList && this.client.restart(),
    ),
    workspace.onDidChangeConfiguration(async (event) => {
      if (event.affectsConfiguration('http')) await this.client.restart();
      else if (event.affectsConfiguration('autocite'))
        await this.client.sendNotification('workspace/didChangeConfiguration', {
          settings: { autocite: serverSettings() },
        });
    }),
    // The command line, another window or a reference manager may have been at work meanwhile.
    window.onDidChangeWindowState(({ focused }) => focused && this.client.isRunning() && this.reload()),
  ];

  constructor(log: LogOutputChannel) {
    this.client = new LanguageClient('autocite', 'AutoCite', serverProcess, {
      documentSelector: DOCUMENTS,
      synchronize: { fileEvents: this.files },
      outputChannel: log,
      initializationOptions: (): InitializationOptions => ({
        settings: serverSettings(),
        clientCommands: true,
        registersCompletion: true,
        besideFullList: (this.besideFullList = hasLatexWorkshop()),
      }),
    });
    this.client.onNotification('autocite/changed', () => this.changed.fire());
    this.client.onNotification('autocite/save', ({ uris }: Notifications['autocite/save']) =>
      this.saver.save(uris),
    );
    this.client.onDidChangeState(({ newState }) => {
      if (newState === State.Starting) this.offerCompletion();
      this.changed.fire();
    });
  }

  /** A list that is asked for while the server starts then waits for it, where otherwise none would come. */
  private offerCompletion(): void {
    const feature = this.client.getFeature('textDocument/completion');
    feature.clear();
    feature.register({ id: 'completion', registerOptions: { ...COMPLETION, documentSelector: DOCUMENTS } });
  }

  start(): Promise<void> {
    return this.client.start();
  }

  request<Method extends keyof Requests>(
    method: Method,
    params: Requests[Method]['params'],
  ): Promise<Requests[Method]['result']> {
    return this.client.sendRequest(method, params);
  }

  answer<Method extends keyof ClientRequests>(
    method: Method,
    handler: (params: ClientRequests[Method]['params']) => Promise<ClientRequests[Method]['result']>,
  ): void {
    this.client.onRequest(method, handler);
  }

  run<Name extends keyof Commands>(
    command: Name,
    argument: Commands[Name]['params'],
  ): Promise<Commands[Name]['result']> {
    return this.client.sendRequest('workspace/executeCommand', {
      command,
      arguments: argument ? [argument] : [],
    });
  }

  async reload(): Promise<void> {
    await this.run('autocite.reload', undefined);
  }

  /** Resolves once nothing is left to index. */
  async settled(): Promise<void> {
    while ((await this.run('autocite.status', undefined)).busy) {
      const listeners: Disposable[] = [];
      await new Promise((resolve) => this.onChanged(resolve, undefined, listeners));
      listeners[0].dispose();
    }
  }

  async dispose(): Promise<void> {
    for (const part of [this.files, this.saver, this.changed, ...this.listeners]) part.dispose();
    await this.client.dispose();
  }
}
