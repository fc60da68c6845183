// Each loads a seller's tools through one framework, and lets the model at `modelUrl` call them.
// This file is copied beside the frameworks, which are no dependencies of the package.
import { createAnthropic } from '@ai-sdk/anthropic';
import { createGoogleGenerativeAI } from '@ai-sdk/google';
import { createMCPClient } from '@ai-sdk/mcp';
import { GoogleGenAI, mcpToTool } from '@google/genai';
import { MCPAdapter } from '@langchain/mcp-adapters';
import { ChatOpenAI } from '@langchain/openai';
import * as agents from '@openai/agents';
import { generateText, stepCountIs } from 'ai';

const apiKey = 'none';
const prompt = 'What is for sale?';

const vercel =
  (modelAt) =>
  async ({ url, headers }, modelUrl) => {
    const client = await createMCPClient({ transport: { type: 'http', url, headers } });
    const tools = await client.tools();
    await generateText({ model: modelAt(modelUrl), tools, prompt, stopWhen: stepCountIs(2) });
    await client.close();
  };

export const hosts = {
  'The Vercel AI SDK for Anthropic': vercel((baseURL) =>
    createAnthropic({ baseURL, apiKey })('claude-sonnet-4-5'),
  ),
  'The Vercel AI SDK for Gemini': vercel((baseURL) =>
    createGoogleGenerativeAI({ baseURL, apiKey })('gemini-2.5-flash'),
  ),

  async 'The OpenAI Agents SDK'({ url, headers }, baseURL) {
    agents.setTracingDisabled(true);
    const server = new agents.MCPServerStreamableHttp({ url, requestInit: { headers } });
    await server.connect();
    const modelProvider = new agents.OpenAIProvider({ baseURL, apiKey });
    const agent = new agents.Agent({ name: 'buyer', model: 'gpt-4.1', mcpServers: [server] });
    await new agents.Runner({ modelProvider, tracingDisabled: true }).run(agent, prompt);
    await server.close();
  },

  async "LangChain's adapter"({ url, headers }, baseURL) {
    const adapter = new MCPAdapter({ servers: { seller: { url, headers } } });
    const tools = await adapter.listTools();
    const chat = new ChatOpenAI({ model: 'gpt-4.1', apiKey, configuration: { baseURL } });
    const model = chat.bindTools(tools);
    const answer = await model.invoke(prompt);
    const [call] = answer.tool_calls;
    const result = await tools.find(({ name }) => name === call.name).invoke(call);
    await model.invoke([prompt, answer, result]);
    await adapter.close();
  },

  async "Google's SDK"({ client }, baseUrl) {
    const { models } = new GoogleGenAI({ apiKey, httpOptions: { baseUrl } });
    const config = { tools: [mcpToTool(client)] };
    await models.generateContent({ model: 'gemini-2.5-flash', contents: prompt, config });
  },
};
