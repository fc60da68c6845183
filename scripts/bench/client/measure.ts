export const [url = '', token = ''] = process.argv.slice(2);

export interface Figures {
  /** From the process's start to its first reply. */
  firstMs: number;
  /** The buyer's own CPU time for one call, by the number of products in the reply. */
  callMs: Record<string, number>;
}

export const sizes = [10, 100];
const spellMs = 700;

function cpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** Times a buyer's `get_products`, which resolves to the products that it returns. */
export async function measure(
  getProducts: (request: { buying_mode: 'brief'; brief: string }) => Promise<unknown[] | undefined>,
) {
  const call = async (size: number) => {
    const products = await getProducts({ buying_mode: 'brief', brief: String(size) });
    if (products?.length !== size) throw new Error(`Got ${products?.length} of ${size} products.`);
  };
  const spell = async (size: number) => {
    let calls = 0;
    const started = cpuMs();
    for (; calls < 5 || cpuMs() - started < spellMs; calls++) await call(size);
    return (cpuMs() - started) / calls;
  };

  await call(1);
  const figures: Figures = { firstMs: cpuMs(), callMs: {} };
  for (const size of sizes) {
    await spell(size); // warms up
    figures.callMs[size] = await spell(size);
  }
  console.log(JSON.stringify(figures));
  process.exit();
}
