// Tools made straight from schemas, for checks of the transports that need no generator.
import { Ajv2020, type ValidateFunction } from 'ajv/dist/2020.js';
import { defineTool, wireSchema, type FieldTable } from '../../../runtime/internal.js';

const ajv = new Ajv2020({ strict: false, meta: false, validateSchema: false });

function message(schema: object) {
  let compiled: ValidateFunction | undefined;
  const is = (value: unknown): value is unknown => (compiled ??= ajv.compile(schema))(value);
  const validate = (value: unknown) => {
    const errors = is(value) ? [] : (compiled?.errors ?? []);
    return errors.map(({ instancePath: pointer, keyword, message = '' }) => {
      return { pointer, keyword, message };
    });
  };
  return { is, validate, schema: wireSchema(JSON.stringify(schema), {}, []) };
}

export function plainTool(
  name: string,
  output: object,
  {
    input = { type: 'object' },
    fields = () => 'open',
  }: { input?: object; fields?: FieldTable } = {},
) {
  const response = { ...message(output), fields };
  return defineTool({ name, description: `The ${name} tool.`, request: message(input), response });
}
