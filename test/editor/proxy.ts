import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect } from 'node:net';

/** A proxy that tunnels to one loopback port and nowhere else. */
export async function startProxy(target: string) {
  const { port } = new URL(target);
  const proxy = { tunnels: 0 };
  const server = createServer((_, response) => response.writeHead(403).end());
  server.on('connect', ({ url }, client) => {
    if (!url.endsWith(`:${port}`)) return client.destroy();
    proxy.tunnels++;
    const service = connect(Number(port), '127.0.0.1');
    for (const socket of [client, service]) socket.on('error', () => socket.destroy());
    client.write('HTTP/1.1 200 OK\r\n\r\n');
    client.pipe(service).pipe(client);
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return Object.assign(proxy, {
    address: `http://127.0.0.1:${server.address().port}`,
    /** The target, spelled so that clients do not take it for loopback and pass the proxy by. */
    distantTarget: `http://[::ffff:127.0.0.1]:${port}`,
  });
}
