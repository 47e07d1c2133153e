import { randomUUID } from "node:crypto";
import * as vscode from "vscode";
import {
  type LanguageClient,
  LSPErrorCodes,
  ResponseError,
  WorkDoneProgress,
} from "vscode-languageclient/node";
import { literal } from "../notices";
import type { Requests } from "../protocol";

export type Method = keyof Requests;
export type Params<M extends Method> = Requests[M][0];
export type Reply<M extends Method> = Requests[M][1];

/** Sends a request whose progress and cancelling are the caller's to show. */
export async function send<M extends Method>(
  client: LanguageClient,
  method: M,
  params: Params<M>,
  token: vscode.CancellationToken,
  onProgress?: (progress: { title?: string; message?: string; percentage?: number }) => void,
): Promise<Reply<M>> {
  const workDoneToken = randomUUID();
  const listener = client.onProgress(WorkDoneProgress.type, workDoneToken, (progress) => {
    if (progress.kind !== "end") onProgress?.(progress);
  });
  try {
    return await client.sendRequest<Reply<M>>(method, { ...params, workDoneToken }, token);
  } catch (error) {
    const cancelled =
      error instanceof ResponseError && error.code === LSPErrorCodes.RequestCancelled;
    throw cancelled ? new vscode.CancellationError() : error;
  } finally {
    listener.dispose();
  }
}

/** Sends a request, with a notification to watch and cancel it once the server reports work. */
export function sendWithProgress<M extends Method>(
  client: LanguageClient,
  method: M,
  params: Params<M>,
): Promise<Reply<M>> {
  const cancelling = new vscode.CancellationTokenSource();
  let shown: vscode.Progress<{ message?: string; increment?: number }> | undefined;
  let done = 0;
  const reply = send(client, method, params, cancelling.token, ({ title, message, percentage }) => {
    if (title !== undefined) {
      const location = vscode.ProgressLocation.Notification;
      const options = { location, title: literal(title), cancellable: true };
      void vscode.window.withProgress(options, (progress, token) => {
        shown = progress;
        token.onCancellationRequested(() => {
          cancelling.cancel();
        });
        return Promise.allSettled([reply]);
      });
    }
    const increment = percentage === undefined ? undefined : percentage - done;
    done = percentage ?? done;
    shown?.report({ message: message && literal(message), increment });
  });
  return reply;
}
