import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

/** An OpenAI-compatible server on loopback that says what the test tells it to. */
export class ScriptedEndpoint {
  /** Null holds the reply back for good. */
  reply: string | null = "OK";
  readonly requests: string[] = [];
  url = "";

  private readonly server = createServer(async (request, response) => {
    this.requests.push(await text(request));
    if (this.reply === null) return;
    const message = { role: "assistant", content: this.reply };
    response.setHeader("Content-Type", "application/json");
    response.end(JSON.stringify({ choices: [{ index: 0, message, finish_reason: "stop" }] }));
  });

  async start(): Promise<void> {
    await once(this.server.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}/v1`;
  }

  stop(): void {
    this.server.closeAllConnections();
    this.server.close();
  }
}
