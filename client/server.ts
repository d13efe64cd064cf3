import { spawn } from 'node:child_process';
import { EventEmitter, extensions, window, workspace, type Disposable, type LogOutputChannel } from 'vscode';
import { LanguageClient } from 'vscode-languageclient/node';
import type {
  ClientRequests,
  Commands,
  InitializationOptions,
  Notifications,
  Requests,
  Settings,
} from '../server/protocol';
import { BibliographySaver } from './bibliography-saver';
import { MANUSCRIPT_LANGUAGES } from './manuscript';
import { programEnvironment, type Program } from './program';

const LATEX_WORKSHOP = 'James-Yu.latex-workshop';
/** What Node 22 allows new objects. Node 24 would let the same server take tens of megabytes more. */
const YOUNG_HEAP = '--max-semi-space-size=16';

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

  constructor(program: Program, log: LogOutputChannel) {
    const start = async (): Promise<ReturnType<typeof spawn>> =>
      spawn(process.execPath, [YOUNG_HEAP, program.file, 'lsp', '--stdio'], {
        cwd: program.folder,
        env: programEnvironment(),
      });
    this.client = new LanguageClient('autocite', 'AutoCite', start, {
      // VS Code asks only the providers whose selector fits best, so ours is as exact as LaTeX Workshop's.
      documentSelector: [...MANUSCRIPT_LANGUAGES, 'bibtex'].map((language) => ({ scheme: 'file', language })),
      synchronize: { fileEvents: this.files },
      outputChannel: log,
      initializationOptions: (): InitializationOptions => ({
        settings: serverSettings(),
        clientCommands: true,
        besideFullList: (this.besideFullList = hasLatexWorkshop()),
      }),
    });
    this.client.onNotification('autocite/changed', () => this.changed.fire());
    this.client.onNotification('autocite/save', ({ uris }: Notifications['autocite/save']) =>
      this.saver.save(uris),
    );
    this.client.onDidChangeState(() => this.changed.fire());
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
