// Commands that use the network. Each asks every time, in words that say what is sent.
import { window, type SecretStorage } from 'vscode';
import type { ClientCommands } from '../../server/protocol';
import { askProgram } from '../program';
import type { Services } from '../services';
import { agrees } from '../trust';
import { announce, encodingOption, runJob } from './run-job';

const KEYS = [
  {
    label: 'OpenAlex',
    detail: 'Optional and free: it raises the daily budget',
    variable: 'OPENALEX_API_KEY',
  },
  { label: 'Semantic Scholar', detail: 'Needed for citing sentences', variable: 'SEMANTIC_SCHOLAR_API_KEY' },
];

/** Keys go to the job in its environment, where no list of processes and no log shows them. */
async function keyEnvironment(secrets: SecretStorage): Promise<NodeJS.ProcessEnv> {
  const environment: NodeJS.ProcessEnv = {};
  for (const { variable } of KEYS)
    environment[variable] = (await secrets.get(variable)) ?? process.env[variable];
  return environment;
}

interface Expansion {
  question: string;
  title: string;
  options: string[];
  /** Called as the dialog closes, whatever the answer. */
  onAnswered?: () => void;
}

async function expand(
  services: Services,
  { question, title, options, onAnswered }: Expansion,
): Promise<void> {
  const uri = services.manuscript.requireUri();
  const { manuscript, problem } = await services.server.run('autocite.status', { uri });
  if (!manuscript) throw new Error(problem);
  const environment = await keyEnvironment(services.context.secrets);
  const consent = await askProgram(['expand', ...options, '--show-consent'], environment);
  const agreed = await agrees(question, consent.replaceAll('\n', '\n\n'), 'Send');
  onAnswered?.();
  if (!agreed) return;
  const command = ['expand', ...options, '--yes', encodingOption()];
  announce(services, await runJob(services, { title, command, paths: [manuscript.root], environment }));
}

export function findOnline(services: Services): Promise<void> {
  return expand(services, {
    question: 'Find related papers online?',
    title: 'Finding related papers',
    options: [],
  });
}

export function fetchAbstracts(services: Services, onAnswered?: () => void): Promise<void> {
  return expand(services, {
    question: 'Fetch abstracts for your .bib?',
    title: 'Fetching abstracts',
    options: ['--abstracts'],
    onAnswered,
  });
}

export async function applyOnline(
  { server }: Services,
  { action, sends }: ClientCommands['autocite.applyOnline'],
): Promise<void> {
  if (await agrees('Fetch this entry online?', sends, 'Send')) await server.run('autocite.apply', action);
}

export async function setServiceKey(secrets: SecretStorage): Promise<void> {
  const service = await window.showQuickPick(KEYS, { title: 'Set Key' });
  if (!service) return;
  const key = await window.showInputBox({
    title: `${service.label} Key`,
    prompt: "It is kept in VS Code's secret storage. Leave empty to forget it.",
    password: true,
    ignoreFocusOut: true,
  });
  if (key === undefined) return;
  await (key.trim() ? secrets.store(service.variable, key.trim()) : secrets.delete(service.variable));
  void window.showInformationMessage(`Your ${service.label} key is ${key.trim() ? 'stored' : 'forgotten'}.`);
}
