// Preloaded into the program being timed: it tells the benchmark its use of CPU and memory, when asked and at exit.
const { process } = globalThis;
const usage = () => ({ ...process.resourceUsage(), rss: process.memoryUsage.rss() });

if (process.send) {
  process.on('message', () => process.send(usage()));
  process.on('exit', () => process.send(usage()));
  process.channel.unref();
}
