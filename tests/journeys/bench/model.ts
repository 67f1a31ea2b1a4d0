import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";

const TOKEN_MS = 20;

/** An OpenAI-compatible server on loopback whose answer is one word, and from `flow` on 50 tokens a second. */
export async function endlessModel() {
  let answer: ServerResponse | undefined;
  let timer: NodeJS.Timeout | undefined;
  const send = (delta: object, finish_reason: string | null = null) =>
    answer?.write(`data: ${JSON.stringify({ choices: [{ index: 0, delta, finish_reason }] })}\n\n`);

  const server = createServer((request, response) => {
    request.resume();
    if (request.method !== "POST") return void response.writeHead(404).end();
    answer = response.writeHead(200, { "Content-Type": "text/event-stream" });
    send({ content: "Well, " });
  }).listen(0, "127.0.0.1");
  await once(server, "listening");

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    flow() {
      let sent = 0;
      timer = setInterval(() => send({ content: ++sent % 40 === 0 ? "end.\n\n" : `word${sent} ` }), TOKEN_MS);
    },
    endAnswer() {
      clearInterval(timer);
      send({}, "stop");
      answer?.end("data: [DONE]\n\n");
      answer = undefined;
    },
    stop() {
      clearInterval(timer);
      server.close().closeAllConnections();
    },
  };
}
