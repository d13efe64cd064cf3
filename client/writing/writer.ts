// The optional language model that adds a draft of its own. It is off until the author sets it up.
import {
  ConfigurationTarget,
  LanguageModelChatMessage,
  lm,
  window,
  workspace,
  type SecretStorage,
  type WorkspaceConfiguration,
} from 'vscode';
import type { Writer } from '../../server/protocol';

const settings = (): WorkspaceConfiguration => workspace.getConfiguration('autocite.writer');

/** A key belongs to its address, so that a changed address is never sent another's key. */
const keyName = (address: string): string => `writer ${address}`;

export async function chosenWriter(secrets: SecretStorage): Promise<Writer | undefined> {
  const kind = workspace.isTrusted ? settings().get('kind') : 'off';
  if (kind === 'editor') return { kind };
  if (kind !== 'address') return undefined;
  const address = settings().get('address', '');
  return { kind, address, model: settings().get('model', ''), key: await secrets.get(keyName(address)) };
}

export async function askEditorModel({ prompt }: { prompt: string }): Promise<string> {
  const [model] = await lm.selectChatModels({ id: settings().get<string>('model') || undefined });
  if (!model) throw new Error('VS Code does not have the language model.');
  const response = await model.sendRequest([LanguageModelChatMessage.User(prompt)], {
    justification: 'To draft the sentence that cites a paper.',
  });
  let text = '';
  for await (const piece of response.text) text += piece;
  return text;
}

const TITLE = 'Set Up Writer';
type Choices = Record<string, string>;

async function chooseEditorModel(): Promise<Choices | undefined> {
  const models = await lm.selectChatModels();
  if (!models.length)
    throw new Error('VS Code has no language model. Install an extension that provides one.');
  const items = models.map(({ id, name, vendor }) => ({ id, label: name, description: vendor }));
  const model = await window.showQuickPick(items, { title: TITLE });
  return model && { model: model.id, kind: 'editor' };
}

async function chooseAddress(secrets: SecretStorage): Promise<Choices | undefined> {
  const box = { title: TITLE, ignoreFocusOut: true };
  const address = await window.showInputBox({
    ...box,
    prompt: 'The address of an OpenAI-compatible service',
    value: settings().get('address'),
    validateInput: (text) =>
      /^https?:\/\/\S+$/.test(text) ? undefined : 'An address starts with http:// or https://',
  });
  if (!address) return undefined;
  const model = await window.showInputBox({
    ...box,
    prompt: "The model's name",
    value: settings().get('model'),
  });
  if (!model) return undefined;
  const key = await window.showInputBox({
    ...box,
    prompt: 'Its key; leave empty if it needs none',
    password: true,
  });
  if (key === undefined) return undefined;
  await (key ? secrets.store(keyName(address), key) : secrets.delete(keyName(address)));
  return { address, model, kind: 'address' };
}

export async function setUpWriter(secrets: SecretStorage): Promise<void> {
  const detail = 'Is sent the paragraph at the cursor and the evidence on the paper, when you ask for drafts';
  const option = await window.showQuickPick(
    [
      {
        label: 'None',
        detail: 'Drafts are made on this machine alone',
        choose: async () => ({ kind: 'off' }),
      },
      { label: 'A language model of VS Code', detail, choose: chooseEditorModel },
      { label: 'An OpenAI-compatible address, such as Ollama', detail, choose: () => chooseAddress(secrets) },
    ],
    { title: TITLE },
  );
  const choices = await option?.choose();
  if (!choices) return;
  for (const [name, value] of Object.entries(choices))
    await settings().update(name, value, ConfigurationTarget.Global);
  void window.showInformationMessage(`The writer is ${choices.kind === 'off' ? 'off' : 'on'}.`);
}
