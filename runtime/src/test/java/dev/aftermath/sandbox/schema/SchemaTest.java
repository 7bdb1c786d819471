package dev.aftermath.sandbox.schema;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.aftermath.history.Json;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SchemaTest {
    private static final List<String> LEAVES = List.of(
            "{'type':'string','pattern':'^[a-z]{2}(?:-[A-Z]{3}|-\\\\d+)$'}",
            "{'type':'string','minLength':30,'format':'email'}",
            "{'type':'string','maxLength':1,'example':'too long'}",
            "{'type':'string','pattern':'^(?!\\\\d+$)[^_]\\\\w*\\\\.(png|gif)$','minLength':9}",
            "{'type':'integer','minimum':10,'multipleOf':7}",
            "{'type':'number','exclusiveMinimum':0,'exclusiveMaximum':0.5}",
            "{'type':'array','minItems':3,'uniqueItems':true,'items':{'type':'integer'}}",
            "{'type':['boolean','null']}",
            "{'enum':['a',2]}");
    private static final List<String> VALUES =
            List.of("7", "'7'", "true", "null", "[1,'a']", "{'a':{'b':[{}]},'b':'x'}");

    private static JsonNode json(String text) {
        return Json.read(text.replace('\'', '"'));
    }

    private static Schema schema(String text) {
        JsonNode document = json(text);
        assertThat(document.isObject()).isTrue();
        return Schema.of(document, document);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        {'type':'integer'}                                    | 1.0       | 1.5
        {'type':'string','nullable':true}                     | null      | 1
        {'minimum':1,'exclusiveMinimum':true}                 | 1.1       | 1
        {'exclusiveMaximum':1}                                | 0.9       | 1
        {'multipleOf':0.01}                                   | 19.99     | 19.999
        {'maxLength':1}                                       | '😀'      | 'ab'
        {'pattern':'b'}                                       | 'abc'     | 'ac'
        {'const':1}                                           | 1.00      | '1'
        {'uniqueItems':true}                                  | [1,2]     | [1,1]
        {'prefixItems':[{}],'items':false}                    | [1]       | [1,2]
        {'contains':{'const':1}}                              | [2,1]     | [2]
        {'not':{'type':'string'}}                             | 1         | 'a'
        {'oneOf':[{'minimum':1},{'minimum':2}]}               | 1         | 2
        {'anyOf':[{'minimum':1},{'minimum':2}]}               | 2         | 0
        {'if':{'required':['a']},'then':{'required':['b']}}   | {}        | {'a':1}
        {'dependentRequired':{'a':['b']}}                     | {'b':1}   | {'a':1}
        {'patternProperties':{'^x':{}},'additionalProperties':false}             | {'xa':1} | {'a':1}
        {'allOf':[{'properties':{'a':{}}}],'unevaluatedProperties':false}        | {'a':1}  | {'b':1}
        {'oneOf':[{'$ref':'#/Cat'},{'$ref':'#/Dog'}],'discriminator':{'propertyName':'is'},'Cat':{'$ref':'#'},'Dog':{}} | {'is':'Cat'} | {'is':'Cow'}
        """)
    void eachKeywordTellsAGoodValueFromABadOne(String schema, String good, String bad) {
        assertThat(schema(schema).checkRequest(json(good), "")).isEmpty();
        assertThat(schema(schema).checkRequest(json(bad), "")).isPresent();
    }

    @Test
    void whateverIsGivenTheReplyFitsAndThenStaysAsItIs() {
        Random random = new Random(19);
        for (int i = 0; i < 300; i++) {
            String text = randomSchema(random, 3);
            Schema schema = schema(text);
            JsonNode given = i % 7 == 0 ? MissingNode.getInstance() : json(VALUES.get(random.nextInt(VALUES.size())));

            JsonNode reply = schema.fit(given);
            assertThat(schema.accepts(reply))
                    .as("%s for %s from %s", reply, text, given)
                    .isTrue();
            assertThat(schema.fit(reply)).as(text).isEqualTo(reply);
        }
    }

    private static String randomSchema(Random random, int depth) {
        return switch (depth == 0 ? 0 : random.nextInt(4)) {
            case 0 -> LEAVES.get(random.nextInt(LEAVES.size()));
            case 1 -> "{'type':'array','minItems':1,'items':" + randomSchema(random, depth - 1) + "}";
            case 2 ->
                IntStream.range(0, 2)
                        .mapToObj(option -> randomSchema(random, depth - 1))
                        .collect(Collectors.joining(",", "{'anyOf':[", "]}"));
            default ->
                "{'type':'object','required':['a'],'additionalProperties':false,'properties':{'a':"
                        + randomSchema(random, depth - 1) + ",'b':" + randomSchema(random, depth - 1) + "}}";
        };
    }

    @Test
    void aSchemaThatRequiresItselfComesToAnEnd() {
        assertThat(schema("{'required':['a'],'properties':{'a':{'$ref':'#'}}}")
                        .fit(json("{}"))
                        .has("a"))
                .isTrue();
    }
}
