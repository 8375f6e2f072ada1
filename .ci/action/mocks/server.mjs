// Stands in for GitHub's API and Google's exports, on the Unix socket $MOCK/socket.
// The folder $MOCK holds a folder for each release, comments.json and workbook.xlsx.

import { existsSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";

const GITHUB = "http://api.github.localhost";
const XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";
const LONGEST_COMMENT = 65536;
// The tokens that may comment. Any other is read-only, as a fork's is.
const AUTHORS = {
  workflow: { login: "github-actions[bot]", type: "Bot" },
  personal: { login: "designer", type: "User" },
};

const path = (...steps) => join(process.env.MOCK, ...steps);
const json = (value, headers) => ({
  body: JSON.stringify(value),
  headers: { "content-type": "application/json", ...headers },
});
const refusal = (status) => ({ ...json({ message: "refused" }), status });
const redirect = (location) => ({ status: 307, headers: { location } });
const readComments = () => JSON.parse(readFileSync(path("comments.json")));

function release(_request, tag) {
  if (!existsSync(path(tag))) return refusal(404);
  const assets = readdirSync(path(tag)).map((name) => ({ name, url: `${GITHUB}/files/${tag}/${name}` }));
  return json({ tag_name: tag, assets });
}

// Each page has one comment, so that a script must follow the links.
function listComments({ url }) {
  const page = Number(url.searchParams.get("page") ?? 1);
  const comments = readComments();
  const link = `<${GITHUB}${url.pathname}?page=${page + 1}>; rel="next"`;
  return json(comments.slice(page - 1, page), page < comments.length ? { link } : {});
}

function saveComment(request, id) {
  const user = AUTHORS[request.token];
  if (!user) return refusal(403);
  const { body } = JSON.parse(request.body);
  if (body.length > LONGEST_COMMENT) return refusal(422);
  const comments = readComments();
  const at = id ? id - 1 : comments.length;
  comments[at] = { id: at + 1, user, ...comments[at], body };
  writeFileSync(path("comments.json"), JSON.stringify(comments));
  return json(comments[at]);
}

function exportByApi({ url, token }) {
  if (token !== "google") return refusal(401);
  return url.searchParams.get("mimeType") === XLSX ? file(null, "workbook.xlsx") : refusal(400);
}

function exportByLink({ url }, id) {
  if (id !== "public") return { body: "<!doctype html><title>Sign in</title>" };
  return url.searchParams.get("format") === "xlsx" ? redirect("/files/workbook.xlsx") : refusal(400);
}

function file(_request, name) {
  return { body: readFileSync(path(name)) };
}

const ROUTES = [
  ["GET /user", ({ token }) => (token === "personal" ? json(AUTHORS.personal) : refusal(403))],
  ["GET /repos/studio/sheetc/releases/tags/(.+)", release],
  // `gh` also asks for a draft with that tag.
  ["POST /graphql", () => json({ data: { repository: { release: null } } })],
  ["GET /repos/studio/game/issues/7/comments", listComments],
  ["POST /repos/studio/game/issues/7/comments", saveComment],
  ["PATCH /repos/studio/game/issues/comments/([0-9]+)", saveComment],
  ["GET /drive/v3/files/private/export", exportByApi],
  ["GET /spreadsheets/d/(.+)/export", exportByLink],
  ["GET /files/(.+)", file],
];

async function answer(incoming) {
  const request = {
    url: new URL(incoming.url, GITHUB),
    token: incoming.headers.authorization?.split(" ")[1],
    body: await buffer(incoming),
  };
  for (const [pattern, handler] of ROUTES) {
    const match = `${incoming.method} ${request.url.pathname}`.match(`^${pattern}$`);
    if (match) return handler(request, match[1]);
  }
  return refusal(404);
}

const server = createServer(async (incoming, response) => {
  const { status = 200, headers, body } = await answer(incoming);
  response.writeHead(status, headers).end(body);
});
server.listen(path("socket"), () => console.log("ready"));
