import type { InitializeParams } from 'vscode-languageserver';
import type { InitializationOptions } from '../protocol';

/** What the editor can do. One that announces nothing can do none of it. */
export interface Client {
  appliesEdits: boolean;
  versionedEdits: boolean;
  snippetEdits: boolean;
  actionLiterals: boolean;
  markdownHovers: boolean;
  markdownDetails: boolean;
  labelDetails: boolean;
  refreshesHints: boolean;
  tellsFolders: boolean;
  commands: boolean;
  besideFullList: boolean;
}

export function describeClient({ capabilities, initializationOptions }: InitializeParams): Client {
  const { workspace, textDocument } = capabilities;
  const options: InitializationOptions = initializationOptions ?? {};
  const item = textDocument?.completion?.completionItem;
  return {
    appliesEdits: !!workspace?.applyEdit,
    versionedEdits: !!workspace?.workspaceEdit?.documentChanges,
    snippetEdits: !!workspace?.workspaceEdit?.snippetEditSupport,
    actionLiterals: !!textDocument?.codeAction?.codeActionLiteralSupport,
    markdownHovers: !!textDocument?.hover?.contentFormat?.includes('markdown'),
    markdownDetails: !!item?.documentationFormat?.includes('markdown'),
    labelDetails: !!item?.labelDetailsSupport,
    refreshesHints: !!workspace?.inlayHint?.refreshSupport,
    tellsFolders: !!workspace?.workspaceFolders,
    commands: !!options.clientCommands,
    besideFullList: !!options.besideFullList,
  };
}
