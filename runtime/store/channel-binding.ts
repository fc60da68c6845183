import pg from 'pg';

const REFUSAL =
  'DATABASE_URL has channel_binding=require, but the server did not offer SCRAM over TLS.';

/**
 * node-postgres binds to the channel only if the server offers to, which an impostor would not.
 * This client hangs up instead, before it has sent a password.
 */
export class BoundClient extends pg.Client {
  constructor(config?: pg.ClientConfig) {
    super(config);
    const { connection } = this;
    let isProven = false;
    const hangUp = () => {
      connection.removeAllListeners('readyForQuery');
      connection.emit('error', new Error(REFUSAL));
      connection.stream.destroy();
    };
    // These listeners run before the library's own, which it adds when it connects.
    connection.on('authenticationCleartextPassword', hangUp);
    connection.on('authenticationMD5Password', hangUp);
    connection.on('authenticationSASL', ({ mechanisms }: { mechanisms: string[] }) => {
      if (!mechanisms.includes('SCRAM-SHA-256-PLUS')) hangUp();
    });
    // The library checks the server's proof in this message.
    connection.on('authenticationSASLFinal', () => (isProven = true));
    connection.on('authenticationOk', () => isProven || hangUp());
    connection.on('readyForQuery', () => isProven || hangUp());
  }
}
