import type { IncomingMessage } from 'node:http';

/** For all refused uploads together. At full speed, reading them would take the whole thread. */
const BYTES_PER_MS = 16 * 1024;
const MAX_UPLOADS = 256;

let uploads = 0;

/**
 * Throws away the rest of an upload that has been refused, since many clients read no answer until
 * they have sent it all. Returns `false` if there are too many, and the connection should be closed.
 */
export function discardSlowly(request: IncomingMessage): boolean {
  const { socket } = request;
  if (socket.destroyed) return true;
  if (uploads >= MAX_UPLOADS) return false;
  uploads++;
  // Once it has been answered, a request is not told that its connection has closed.
  const finish = () => {
    request.off('end', finish);
    socket.off('close', finish);
    uploads--;
  };
  socket.on('close', finish);
  request.on('end', finish).on('data', ({ length }: Buffer) => {
    const pauseMs = (length / BYTES_PER_MS) * uploads;
    request.pause();
    setTimeout(() => request.resume(), pauseMs).unref();
  });
  // Node would discard at full speed a request that nobody has begun to read.
  request.read();
  return true;
}
