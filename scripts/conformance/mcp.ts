// Outside judges of the transports, run against servers on loopback.
import { adcpCli } from './mcp/adcp-cli.js';
import { mcpScenarios } from './mcp/scenarios.js';

const verdicts = [...(await mcpScenarios()), ...(await adcpCli())];
for (const { title, failure } of verdicts) {
  console.log(failure ? `FAIL ${title}\n${failure}` : `ok   ${title}`);
}
const failed = verdicts.filter(({ failure }) => failure).length;
console.log(`${verdicts.length - failed} passed, ${failed} failed`);
process.exitCode = failed > 0 ? 1 : 0;
