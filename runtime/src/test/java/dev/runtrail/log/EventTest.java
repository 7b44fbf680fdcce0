package dev.runtrail.log;

import static org.assertj.core.api.Assertions.assertThat;

import dev.runtrail.verify.Verifier;
import java.lang.reflect.Constructor;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class EventTest {
  private long serial;

  @Test
  void fieldsAreDeclaredInCanonicalOrder() {
    assertThat(Arrays.stream(Field.values()).map(Field::key)).isSorted().doesNotHaveDuplicates();
  }

  static Stream<Class<?>> types() {
    return Stream.of(Event.class, Event.Finishing.class)
        .flatMap(family -> Arrays.stream(family.getPermittedSubclasses()))
        .filter(Class::isRecord);
  }

  @ParameterizedTest
  @MethodSource("types")
  void everyComponentSurvivesALog(Class<?> type, @TempDir Path dir) throws Exception {
    Event event = (Event) distinct(type);
    Path log = Files.writeString(dir.resolve("log"), new SampleLog().add(event).text());
    List<Event> read = new ArrayList<>();
    Verifier.read(log, entry -> read.add(entry.event()));
    assertThat(read).hasSize(2).last().isEqualTo(event);
  }

  @Test
  void aValueOfTheWrongKindCountsAsAbsent() {
    Fields fields = Fields.ofType(Gap.TYPE);
    fields.put(Field.REASON, 7L);
    fields.put(Field.COUNT, "seven");
    assertThat(Event.from(fields)).isEqualTo(new Gap("", "", null));
  }

  private Object distinct(Type type) throws ReflectiveOperationException {
    serial++;
    if (type == String.class) {
      return "text " + serial;
    } else if (type == Long.class || type == long.class) {
      return serial;
    } else if (type == boolean.class) {
      return true;
    } else if (type instanceof ParameterizedType list) {
      Type item = list.getActualTypeArguments()[0];
      return List.of(distinct(item), distinct(item));
    }
    Constructor<?> constructor = ((Class<?>) type).getConstructors()[0];
    List<Object> components = new ArrayList<>();
    for (Type component : constructor.getGenericParameterTypes()) {
      components.add(distinct(component));
    }
    return constructor.newInstance(components.toArray());
  }
}
