/** Support for Quarkus LangChain4j: models, MCP servers and Chroma. Other stores are reached through the client behind them. */
@NullMarked
package dev.aftermath.quarkus.client.langchain4j;

import org.jspecify.annotations.NullMarked;
