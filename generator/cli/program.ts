import { Command, Option } from 'commander';
import { manifest } from '../manifest.js';
import type { Invocation, Run } from './command.js';

export const program = new Command('adcp-codegen')
  .version(manifest.version, '-v, --version')
  .addHelpText('after', '\nExit codes: 0 fine, 1 a finding, 2 bad usage or unreadable input.')
  .showHelpAfterError('Add --help for the usage.')
  .exitOverride();

const schemasHelp = 'a folder of schemas, or one file (default: schemas/cache)';

program
  .command('generate')
  .description('Write types, validators, tools, handler stubs, a server and a client')
  .option('--schemas <path>', schemasHelp)
  .option('--out <dir>', 'where generated code goes (default: generated)')
  .option('--handlers <dir>', 'where your handlers are (default: handlers)')
  .option('--check', 'write nothing; exit 1 if the output is not up to date')
  .addOption(
    new Option('--watch', 'generate again whenever a schema or the config changes').conflicts(
      'check',
    ),
  )
  .action(lazily(() => import('./generate.js')));

program
  .command('sync')
  .description('Fill schemas/cache from the lock, or move to another version')
  .argument('[version]')
  .option('--from <source>', 'a URL, a .tgz file, a folder or npm:SPEC')
  .option('--serve <release>', 'serve an earlier release too; repeatable', repeatable)
  .option('--drop <release>', 'stop serving an earlier release; repeatable', repeatable)
  .option('--force', 'replace a tree that was placed or edited by hand')
  .action(lazily(() => import('./sync.js')));

program
  .command('validate')
  .description('Check JSON or JSON Lines files, or standard input, against a schema')
  .argument('<schema>')
  .argument('[files...]')
  .option('--schemas <path>', schemasHelp)
  .option('--json', 'print the result as JSON')
  .action(lazily(() => import('./validate.js')));

program
  .command('diff')
  .description('Say what changed between two versions, and whom it breaks')
  .argument('<old>')
  .argument('<new>')
  .option('--format <format>', 'text (default), markdown or json')
  .option('--fail-on <level>', 'exit 1 on a "breaking" change, or also an "unknown" one')
  .option('--all', 'report on every tool, not only the implemented ones')
  .action(lazily(() => import('./diff.js')));

program
  .command('init')
  .description('Scaffold a seller in a new folder')
  .argument('<dir>')
  .option('--specialism <id>', 'such as sales-guaranteed; repeatable', repeatable)
  .option('--schemas <dir>', 'a schema tree to use in place of the pinned one')
  .option('--stubs', 'write stubs in place of the working seller')
  .action(lazily(() => import('./init.js')));

program
  .command('dev')
  .description('Run a server with its stubs, and again after each edit')
  .argument('<entry>', 'such as src/main.ts')
  .argument('[arguments...]', 'for the program')
  .allowUnknownOption()
  .action(lazily(() => import('./dev.js')));

program
  .command('build')
  .description('Bundle a server with the runtime, so that production needs no generator')
  .argument('<entries...>', 'the programs to bundle, such as src/main.ts')
  .option('--outdir <dir>', 'where the bundle goes', 'dist/src')
  .action(lazily(() => import('./build.js')));

program
  .command('comply')
  .description("Run AdCP's compliance storyboards against this project's agent, on loopback")
  .argument('[storyboards...]', 'storyboard or bundle ids (default: all that apply)')
  .addOption(new Option('--protocol <name>', 'default: mcp').choices(['mcp', 'a2a']))
  .option('--release <version>', "whose storyboards to run, such as 3.0 (default: the project's)")
  .option('--without <id>', 'a storyboard to leave out; repeatable', repeatable)
  .option('--url <url>', 'test an agent that already runs at this loopback address')
  .addOption(new Option('--key <key>', 'the bearer key for --url').env('ADCP_COMPLY_KEY'))
  .option('--skipped', 'list the skipped steps, with reasons')
  .option('--verbose', "print each failed step's request and reply")
  .action(lazily(() => import('./comply.js')));

function repeatable(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

/** An action that loads its code only when it is chosen, so no command pays for another. */
function lazily(load: () => Promise<{ run: Run }>) {
  return async function (this: Command): Promise<void> {
    const flags = this.opts<Invocation['flags']>();
    // Commander would take `--out --check` to name a folder "--check".
    for (const option of this.options) {
      if (String(flags[option.attributeName()]).startsWith('--')) {
        this.error(`error: option '${option.flags}' argument missing`);
      }
    }
    const [{ run }, { configWithFlags }] = await Promise.all([
      load(),
      import('./config-with-flags.js'),
    ]);
    process.exitCode = await run({ positionals: this.args, flags, config: configWithFlags(flags) });
  };
}
