// What "Set Up GPU" can fetch. Nothing here uses the network.
import { execFile } from 'node:child_process';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { locatePackage } from '../../../model/runtime/packages';
import { UserError } from '../../errors';
import type { Home } from '../../home';

export interface Download {
  name: string;
  url: string;
  megabytes: number;
  sha256: string;
  /** Where it ends up. */
  folder: string;
  /** The files and folders to keep from a .tar.gz, below its top folder. Without them it is saved as it comes. */
  members?: string[];
}

const NODE_VERSION = 'v22.20.0';
/** From that release's signed SHASUMS256.txt. Dawn is built for the same platforms. */
const NODE_HASHES: Record<string, string> = {
  'darwin-arm64': 'cc04a76a09f79290194c0646f48fec40354d88969bec467789a5d55dd097f949',
  'darwin-x64': '00df9c5df3e4ec6848c26b70fb47bf96492f342f4bed6b17f12d99b3a45eeecc',
  'linux-arm64': '4181609e03dcb9880e7e5bf956061ecc0503c77a480c6631d868cb1f65a2c7dd',
  'linux-x64': 'eeaccb0378b79406f2208e8b37a62479c70595e20be6b659125eb77dd1ab2a29',
  'win32-arm64': 'f7dd5b44ef1bcd751107f89cc2e27f17b012be5e21b5f11f923eff84bb52a3e0',
  'win32-x64': 'fdddbf4581e046b8102815d56208d6a248950bb554570b81519a8a5dacfee95d',
};
const PLATFORM = `${process.platform}-${process.arch}`;
const IS_WINDOWS = process.platform === 'win32';

/** Its node_modules holds the GPU backends' packages. */
export const gpuFolder = (home: Home): string => join(home.root, 'gpu');
const nodeFolder = (home: Home): string => join(gpuFolder(home), 'node');

function dawn(home: Home): Download {
  return {
    name: 'Dawn (WebGPU) 0.6.2',
    url: 'https://registry.npmjs.org/webgpu/-/webgpu-0.6.2.tgz',
    megabytes: 51,
    sha256: '77a6be6513b9f7c2e94425620ce603efb38cdc5d0393e1b31a1b0c8479330ffd',
    folder: join(gpuFolder(home), 'node_modules', 'webgpu'),
    members: [
      'package.json',
      'index.js',
      'LICENSE.md',
      `dist/${process.platform === 'darwin' ? 'darwin-universal' : PLATFORM}`,
    ],
  };
}

function node(home: Home): Download {
  const file = IS_WINDOWS ? `win-${process.arch}/node.exe` : `node-${NODE_VERSION}-${PLATFORM}.tar.gz`;
  return {
    name: `Node.js ${NODE_VERSION}`,
    url: `https://nodejs.org/dist/${NODE_VERSION}/${file}`,
    megabytes: IS_WINDOWS ? 85 : 55,
    sha256: NODE_HASHES[PLATFORM],
    folder: nodeFolder(home),
    members: IS_WINDOWS ? undefined : ['bin/node', 'LICENSE'],
  };
}

/**
 * A Node that can run GPU work, which Electron's cannot: it forbids the buffers that Dawn hands out. The
 * extension has no SQLite of its own, so a Node from outside must bring one.
 */
export async function findPlainNode(home: Home): Promise<string | undefined> {
  if (!process.versions.electron) return process.execPath;
  const question = "require('node:sqlite'), process.versions.electron ? '' : process.execPath";
  for (const candidate of [join(nodeFolder(home), IS_WINDOWS ? 'node.exe' : 'bin/node'), 'node']) {
    // Not from the workspace: Windows looks in the current folder before PATH.
    const options = { cwd: homedir(), timeout: 10_000, windowsHide: true };
    const answer = await promisify(execFile)(candidate, ['-p', question], options).catch(() => undefined);
    if (answer?.stdout.trim()) return answer.stdout.trim();
  }
  return undefined;
}

/** Empty once all is set up. */
export async function missingDownloads(home: Home): Promise<Download[]> {
  if (!NODE_HASHES[PLATFORM]) throw new UserError(`There is no GPU backend for ${PLATFORM}.`);
  return [
    ...(locatePackage('webgpu', gpuFolder(home)) ? [] : [dawn(home)]),
    ...((await findPlainNode(home)) ? [] : [node(home)]),
  ];
}
