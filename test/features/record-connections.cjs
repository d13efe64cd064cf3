// Preloaded into the program under test. Every way out to the network is noted in $CONNECTIONS and refused.
const { getBuiltinModule, env } = globalThis.process;

for (const [owner, name] of [
  [getBuiltinModule('net').Socket.prototype, 'connect'],
  [getBuiltinModule('dgram').Socket.prototype, 'send'],
  [getBuiltinModule('tls'), 'connect'],
  [getBuiltinModule('dns'), 'lookup'],
  [getBuiltinModule('dns').promises, 'lookup'],
]) {
  owner[name] = () => {
    getBuiltinModule('fs').appendFileSync(env.CONNECTIONS, `${name}\n`);
    throw new Error('This test allows no connection.');
  };
}
getBuiltinModule('module').syncBuiltinESMExports();
