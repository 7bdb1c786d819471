package dev.aftermath.it;

import dev.aftermath.it.shop.Greeter;
import dev.aftermath.it.shop.Text;
import io.grpc.Status;
import io.quarkus.grpc.GrpcService;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

@GrpcService
public class GreeterService implements Greeter {
    static final List<String> GREETED = new CopyOnWriteArrayList<>();

    static Text text(String value) {
        return Text.newBuilder().setValue(value).build();
    }

    @Override
    public Uni<Text> sayHello(Text name) {
        if (name.getValue().isEmpty()) {
            return Uni.createFrom().failure(Status.NOT_FOUND.asRuntimeException());
        }
        GREETED.add(name.getValue());
        return Uni.createFrom().item(text("Hello " + name.getValue()));
    }

    @Override
    public Multi<Text> spell(Text word) {
        return Multi.createFrom().items(word.getValue().split("")).map(GreeterService::text);
    }

    @Override
    public Multi<Text> chat(Multi<Text> lines) {
        return lines;
    }
}
