package dev.aftermath.sandbox.schema;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import com.fasterxml.jackson.databind.introspect.BeanPropertyDefinition;
import com.fasterxml.jackson.databind.jsontype.TypeSerializer;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.ClassUtil;
import com.fasterxml.jackson.databind.util.NameTransformer;
import dev.aftermath.history.Json;
import java.lang.annotation.Annotation;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The schemas of Java types, as one application's {@code ObjectMapper} reads them. */
public final class JavaTypes {
    private static final ZonedDateTime SOME_TIME = ZonedDateTime.parse("2025-01-01T00:00:00Z");
    private static final JsonNode PLAIN = Json.read("""
            {
              "String": {"type": "string"},
              "Character": {"type": "string", "minLength": 1, "maxLength": 1},
              "Boolean": {"type": "boolean"},
              "Byte": {"type": "integer", "minimum": -128, "maximum": 127},
              "Short": {"type": "integer", "minimum": -32768, "maximum": 32767},
              "Integer|OptionalInt": {"type": "integer", "minimum": -2147483648, "maximum": 2147483647},
              "Long|BigInteger|OptionalLong": {"type": "integer"},
              "Float|Double|BigDecimal|Number|OptionalDouble": {"type": "number"},
              "UUID": {"type": "string", "format": "uuid", "pattern": "^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$"},
              "URI|URL": {"type": "string", "format": "uri"},
              "Instant|OffsetDateTime|ZonedDateTime|Date|Calendar|Timestamp": {"format": "date-time", "pattern": "T.*(Z|[+-]\\\\d\\\\d)"},
              "LocalDate": {"format": "date", "pattern": "^[^T]*$"},
              "LocalDateTime": {"example": "2025-01-01T00:00:00", "pattern": "T[\\\\d:.]*$"},
              "LocalTime": {"example": "00:00:00"},
              "OffsetTime": {"format": "time"},
              "YearMonth": {"example": "2025-01"},
              "Year": {"example": 2025},
              "Duration": {"format": "duration"},
              "Period": {"example": "P1D"},
              "ZoneId|ZoneOffset|TimeZone": {"example": "Z"},
              "Locale": {"example": "en"},
              "Currency": {"type": "string", "pattern": "^[A-Z]{3}$", "example": "USD"}
            }""");

    private final ObjectMapper mapper;
    private final ObjectNode document = Json.object();
    private final Map<JavaType, String> names = new HashMap<>();

    public JavaTypes(ObjectMapper mapper) {
        this.mapper = mapper;
    }

    public Schema schemaOf(JavaType type) {
        ObjectNode node = describe(type);
        return node.isEmpty() ? Schema.ANY : Schema.of(document, node);
    }

    /** It is empty for a type that takes any JSON, or that nothing is known of. */
    private ObjectNode describe(JavaType type) {
        Class<?> raw = type.isPrimitive() ? ClassUtil.wrapperType(type.getRawClass()) : type.getRawClass();
        ObjectNode schema = Json.object();
        if (raw == Optional.class) {
            return describe(type.containedTypeOrUnknown(0));
        } else if (raw == byte[].class) {
            schema.put("type", "string").put("format", "byte");
        } else if (type.isArrayType() || type.isCollectionLikeType()) {
            schema.put("type", "array").set("items", describe(type.getContentType()));
        } else if (type.isMapLikeType()) {
            schema.put("type", "object").set("additionalProperties", describe(type.getContentType()));
        } else if (raw.isEnum()) {
            ArrayNode constants = schema.putArray("enum");
            Stream.of(raw.getEnumConstants()).forEach(each -> constants.add(mapper.<JsonNode>valueToTree(each)));
        } else if (raw.getName().matches("(javax?|jakarta|io\\.vertx|com\\.fasterxml)\\..*")) {
            PLAIN.propertyStream()
                    .filter(entry -> raw.getSimpleName().matches(entry.getKey()))
                    .forEach(entry -> schema.setAll((ObjectNode) entry.getValue()));
        } else {
            schema.put("$ref", "#/" + define(type));
        }
        return schema;
    }

    private String define(JavaType type) {
        String name = names.get(type);
        if (name == null) {
            name = Integer.toString(names.size());
            names.put(type, name);
            document.set(name, bean(type));
        }
        return name;
    }

    private ObjectNode bean(JavaType type) {
        AnnotatedMember value = mapper.getSerializationConfig().introspect(type).findJsonValueAccessor();
        if (value != null) {
            return describe(value.getType());
        }
        ObjectNode schema = Json.object();
        JsonSubTypes subtypes = type.getRawClass().getDeclaredAnnotation(JsonSubTypes.class);
        if (subtypes != null) {
            ArrayNode options = schema.putArray("anyOf");
            Stream.of(subtypes.value())
                    .filter(subtype -> subtype.value() != type.getRawClass())
                    .forEach(subtype -> options.add(describe(mapper.constructType(subtype.value()))));
            return schema;
        }
        ObjectNode fields = schema.put("type", "object").putObject("properties");
        addFields(type, NameTransformer.NOP, schema);
        typeSerializer(type)
                .filter(tag -> tag.getTypeInclusion() == JsonTypeInfo.As.PROPERTY
                        || tag.getTypeInclusion() == JsonTypeInfo.As.EXISTING_PROPERTY)
                .ifPresent(tag -> {
                    schema.withArrayProperty("required").add(tag.getPropertyName());
                    fields.putObject(tag.getPropertyName())
                            .put("const", tag.getTypeIdResolver().idFromValueAndType(null, type.getRawClass()));
                });
        return schema;
    }

    private Optional<TypeSerializer> typeSerializer(JavaType type) {
        try {
            return Optional.ofNullable(mapper.getSerializerProviderInstance().findTypeSerializer(type));
        } catch (JsonMappingException unusable) {
            return Optional.empty();
        }
    }

    private void addFields(JavaType type, NameTransformer naming, ObjectNode schema) {
        BeanDescription bean = mapper.getDeserializationConfig().introspect(type);
        for (BeanPropertyDefinition property : bean.findProperties()) {
            AnnotatedMember member = property.getMutator();
            if (member == null) {
                continue;
            }
            NameTransformer unwrapping = mapper.getDeserializationConfig()
                    .getAnnotationIntrospector()
                    .findUnwrappingNameTransformer(member);
            if (unwrapping != null) {
                addFields(property.getPrimaryType(), NameTransformer.chainedTransformer(naming, unwrapping), schema);
                continue;
            }
            // The vendor may set any field of a reply, which is what readOnly tells the Fitter.
            ObjectNode field = formatted(member).orElseGet(() -> describe(property.getPrimaryType()));
            String name = naming.transform(jsonbName(member).orElse(property.getName()));
            schema.withObjectProperty("properties").set(name, field.put("readOnly", true));
            // Code reads a list of errors without asking whether it is null.
            JavaType held = property.getPrimaryType();
            if (property.isRequired() || held.isPrimitive() || held.isCollectionLikeType()) {
                schema.withArrayProperty("required").add(name);
            }
        }
    }

    private static Optional<ObjectNode> formatted(AnnotatedMember member) {
        JsonFormat format = member.getAnnotation(JsonFormat.class);
        if (format == null
                || format.pattern().isEmpty()
                || !member.getRawType().getName().startsWith("java.")) {
            return Optional.empty();
        }
        try {
            return Optional.of(Json.object()
                    .put(
                            "example",
                            DateTimeFormatter.ofPattern(format.pattern()).format(SOME_TIME)));
        } catch (IllegalArgumentException notOfATime) {
            return Optional.empty();
        }
    }

    /** By name, since the application may lack JSON-B. */
    private static Optional<String> jsonbName(AnnotatedMember member) {
        for (Annotation annotation : member.getAllAnnotations().annotations()) {
            if (annotation.annotationType().getName().equals("jakarta.json.bind.annotation.JsonbProperty")) {
                try {
                    return Optional.of((String) annotation
                                    .annotationType()
                                    .getMethod("value")
                                    .invoke(annotation))
                            .filter(name -> !name.isEmpty());
                } catch (ReflectiveOperationException e) {
                    throw new IllegalStateException(annotation + " has no value to read.", e);
                }
            }
        }
        return Optional.empty();
    }
}
