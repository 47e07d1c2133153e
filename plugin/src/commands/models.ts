import * as vscode from "vscode";
import { l10n } from "vscode";
import { literal } from "../notices";
import type { ModelChoice } from "../protocol";
import type { Server } from "../server/server";
import { where } from "../status";
import { ask, askRequired, type Choice, choose } from "./prompts";

const OLLAMA_URL = "http://localhost:11434/v1";
const OPENAI_URL = "https://api.openai.com/v1";

export async function chooseModel(server: Server): Promise<void> {
  await server.ready();
  const title = l10n.t("Choose Model");
  const current = server.status?.model;
  const choice = await choose(modelChoices(title), {
    title,
    placeHolder: current && where(current),
  });
  const model = await server.request("hoisql/chooseModel", choice);
  const message = l10n.t("The test passed. {0}", literal(where(model)));
  void vscode.window.showInformationMessage(message);
}

function modelChoices(title: string): Choice<ModelChoice>[] {
  const askName = (value?: string) => askRequired({ title, prompt: l10n.t("Model name"), value });
  const askKey = async () => {
    const prompt = l10n.t(
      "The API key. It is kept in your keyring. Leave it empty if none is needed or one is stored.",
    );
    return (await ask({ title, prompt, password: true })).trim() || undefined;
  };
  const askUrl = () =>
    ask({
      title,
      prompt: l10n.t("The base URL of the endpoint"),
      placeHolder: "http://localhost:8080/v1",
      validateInput: (text) =>
        /^https?:\/\/\S+$/i.test(text.trim()) ? null : l10n.t("This is not a URL."),
    });
  return [
    {
      label: `$(chip) ${l10n.t("Embedded")}`,
      detail: l10n.t(
        "Private, and needs no account. Small, so it is often wrong on hard questions.",
      ),
      take: () => ({}),
    },
    {
      label: `$(cloud-download) ${l10n.t("Another Embedded Model…")}`,
      detail: l10n.t("A chat model from Hugging Face, or a folder that holds one."),
      take: async () => ({ name: await askName() }),
    },
    {
      label: "$(vm) Ollama…",
      detail: l10n.t("A stronger model on this machine. Pull it in Ollama first."),
      take: async () => ({ url: OLLAMA_URL, name: await askName("qwen2.5-coder:7b") }),
    },
    {
      label: "$(cloud) OpenAI…",
      detail: l10n.t("Sends your question, part of the schema and some stored values to OpenAI."),
      take: async () => ({ url: OPENAI_URL, name: await askName("gpt-4.1"), key: await askKey() }),
    },
    {
      label: `$(link) ${l10n.t("Compatible Endpoint…")}`,
      detail: l10n.t("Any server that speaks the OpenAI API, such as llama.cpp or vLLM."),
      take: async () => ({ url: await askUrl(), name: await askName(), key: await askKey() }),
    },
  ];
}
