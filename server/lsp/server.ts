import { setTimeout } from 'node:timers/promises';
import {
  CodeActionKind,
  type Connection,
  type ExecuteCommandParams,
  type InitializeParams,
  type ServerCapabilities,
  TextDocumentSyncKind,
} from 'vscode-languageserver';
import { version } from '../../package.json';
import { UserError } from '../errors';
import type { Home } from '../home';
import { COMMANDS, COMPLETION, DEFAULT_SETTINGS, type Settings } from '../protocol';
import { Recommender } from '../recommend/recommender';
import { Background } from './background';
import { describeClient } from './client';
import { serveCodeActions } from './code-actions';
import { Documents } from './documents';
import { apply, warn } from './edits';
import { EntryCache } from './entry-cache';
import { asked, type Front } from './front';
import { whenIdle } from './idle';
import { serveKeys } from './keys';
import { serveRequests } from './requests';
import { serveTyping } from './typing';
import { pathOf } from './uris';

const CAPABILITIES: ServerCapabilities = {
  textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
  inlineCompletionProvider: true,
  codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix] },
  hoverProvider: true,
  inlayHintProvider: true,
  definitionProvider: true,
  referencesProvider: true,
  renameProvider: { prepareProvider: true },
  executeCommandProvider: { commands: COMMANDS },
  workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
};

const pathsOf = (folders: { uri: string }[]): string[] => folders.flatMap(({ uri }) => pathOf(uri) ?? []);

/** What is left out keeps its value. */
function configure(front: Front, changed?: Partial<Settings> | null): void {
  const { settings } = front;
  settings.ghostText = changed?.ghostText ?? settings.ghostText;
  settings.inlayHints = changed?.inlayHints ?? settings.inlayHints;
  if (!changed?.encoding || changed.encoding === settings.encoding) return;
  try {
    front.documents.configure({ encoding: changed.encoding });
    settings.encoding = changed.encoding;
  } catch (error) {
    warn(front, error);
  }
}

function followDocuments(front: Front, background: Background): void {
  const { connection, documents } = front;
  connection.onDidOpenTextDocument(({ textDocument }) => {
    documents.didOpen(textDocument);
    background.revisit();
  });
  connection.onDidChangeTextDocument((params) => {
    documents.didChange(params);
    background.changed();
  });
  connection.onDidSaveTextDocument(() => background.revisit());
  connection.onDidCloseTextDocument(({ textDocument }) => {
    documents.didClose(textDocument.uri);
    background.changed();
  });
  connection.onDidChangeWatchedFiles(({ changes }) => {
    for (const file of pathsOf(changes)) background.changedOnDisk(file);
  });
  connection.onDidChangeConfiguration(({ settings }) => {
    configure(front, settings?.autocite);
    background.reloaded();
  });
  connection.onInitialized(() => {
    background.anticipate();
    if (!front.client.tellsFolders) return;
    connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
      const kept = documents.folders.filter((folder) => !pathsOf(removed).includes(folder));
      documents.configure({ folders: [...kept, ...pathsOf(added)] });
      background.reloaded();
    });
  });
}

function serveCommands(front: Front, background: Background): void {
  front.connection.onExecuteCommand(
    asked(front, async ({ command, arguments: all }: ExecuteCommandParams) => {
      const argument = all?.[0];
      if (command === 'autocite.status') return background.status(argument?.uri && pathOf(argument.uri));
      if (command === 'autocite.apply') return apply(front, argument);
      if (command !== 'autocite.reload') throw new UserError(`There is no command ${command}.`);
      background.revisit();
      return null;
    }),
  );
}

/** VS Code's client gives up on a server that takes two seconds, and then does not restart it. */
const LONGEST_SHUTDOWN_MS = 1000;

function start(connection: Connection, home: Home, params: InitializeParams): void {
  const documents = new Documents();
  const entryStore = new EntryCache(home.cache);
  documents.configure({
    entryStore,
    folders: pathsOf(params.workspaceFolders ?? (params.rootUri ? [{ uri: params.rootUri }] : [])),
  });
  const recommender = new Recommender(home, { onChange: () => background.reloaded(), whenIdle });
  const session = {
    home,
    recommender,
    get workspace() {
      return documents.workspace;
    },
  };
  const front: Front = {
    connection,
    documents,
    session,
    client: describeClient(params),
    settings: { ...DEFAULT_SETTINGS },
  };
  const background = new Background(front);
  configure(front, params.initializationOptions?.settings);
  followDocuments(front, background);
  serveCommands(front, background);
  for (const serve of [serveTyping, serveCodeActions, serveKeys, serveRequests]) serve(front);
  connection.onShutdown(() => {
    background.dispose();
    recommender.dispose();
    return Promise.race([entryStore.flush(), setTimeout(LONGEST_SHUTDOWN_MS, undefined, { ref: false })]);
  });
}

/** Serves one editor until it shuts the connection down. */
export function serve(connection: Connection, home: Home): void {
  connection.onInitialize((params) => {
    start(connection, home, params);
    const completionProvider = params.initializationOptions?.registersCompletion ? undefined : COMPLETION;
    return {
      capabilities: { ...CAPABILITIES, completionProvider },
      serverInfo: { name: 'AutoCite', version },
    };
  });
  connection.listen();
}
