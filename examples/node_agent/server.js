// A deployed agent under test. Each POST is one turn, whose tools it reaches over MCP.
//
//   npm install
//   OPENAI_BASE_URL=http://localhost:8000/v1 AGENT_MODEL=NAME node server.js
//   tooltalk-sim evaluate --subset easy --model agent:http://127.0.0.1:3000

import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { Client, ProtocolError, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";

const { OPENAI_BASE_URL, OPENAI_API_KEY = "none", AGENT_MODEL, PORT = 3000 } = process.env;

async function complete(messages, tools, usage) {
  const response = await fetch(`${OPENAI_BASE_URL}/chat/completions`, {
    method: "POST",
    headers: { "content-type": "application/json", authorization: `Bearer ${OPENAI_API_KEY}` },
    body: JSON.stringify({ model: AGENT_MODEL, messages, tools }),
  });
  if (!response.ok) throw new Error(`The model answered HTTP ${response.status}.`);
  const completion = await response.json();
  usage.requests += 1;
  usage.input_tokens += completion.usage.prompt_tokens;
  usage.output_tokens += completion.usage.completion_tokens;
  usage.cached_tokens += completion.usage.prompt_tokens_details?.cached_tokens ?? 0;
  return completion.choices[0].message;
}

// The model's own mistakes go back to it. Anything else is thrown, and leaves the turn unmeasured.
async function run(client, call) {
  try {
    const result = await client.callTool({ name: call.name, arguments: JSON.parse(call.arguments || "{}") });
    return result.content[0].text;
  } catch (error) {
    if (error instanceof SyntaxError || error instanceof ProtocolError) return JSON.stringify({ error: error.message });
    throw error;
  }
}

async function answer({ messages, mcp }, usage) {
  const client = new Client({ name: "node-agent", version: "1.0.0" });
  const requestInit = { headers: { authorization: `Bearer ${mcp.token}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL(mcp.url), { requestInit }));
  try {
    const tools = (await client.listTools()).tools.map(({ name, description, inputSchema }) => ({
      type: "function",
      function: { name, description, parameters: inputSchema },
    }));
    for (let step = 0; step < 100; step++) {
      const message = await complete(messages, tools, usage);
      if (!message.tool_calls?.length) return message.content ?? "";
      messages.push(message);
      for (const call of message.tool_calls) {
        messages.push({ role: "tool", tool_call_id: call.id, content: await run(client, call.function) });
      }
    }
    return "Sorry, I could not finish that.";
  } finally {
    await client.close();
  }
}

const server = createServer(async (request, response) => {
  const usage = { requests: 0, input_tokens: 0, output_tokens: 0, cached_tokens: 0 };
  const send = (status, body) =>
    response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify({ ...body, usage }));
  try {
    send(200, { reply: await answer(await json(request), usage) });
  } catch (error) {
    send(500, { error: error.message });
  }
});
server.listen(PORT, "127.0.0.1", () => console.log(`http://127.0.0.1:${server.address().port}`));
