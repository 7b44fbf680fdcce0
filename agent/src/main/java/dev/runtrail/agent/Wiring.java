package dev.runtrail.agent;

import dev.runtrail.agent.file.DescriptorHooks;
import dev.runtrail.agent.file.JavaIoHooks;
import dev.runtrail.agent.file.NioHooks;
import dev.runtrail.agent.hook.Surface;
import dev.runtrail.agent.http.JdkBodyHooks;
import dev.runtrail.agent.http.JdkClientHooks;
import dev.runtrail.agent.http.OkHttpHooks;
import dev.runtrail.agent.http.UrlConnectionHooks;
import dev.runtrail.agent.http.apache.ApacheSurfaces;
import dev.runtrail.agent.http.ktor.KtorSurface;
import dev.runtrail.agent.http.netty.NettyHooks;
import dev.runtrail.agent.jvm.NativeCodeHooks;
import dev.runtrail.agent.jvm.ShutdownHooks;
import dev.runtrail.agent.net.SocketHooks;
import dev.runtrail.agent.process.ProcessHooks;
import dev.runtrail.agent.process.Pty4jHooks;
import dev.runtrail.agent.tool.ToolSurfaces;
import dev.runtrail.capture.Recorder;
import dev.runtrail.capture.file.Descriptors;
import dev.runtrail.capture.file.FileGuard;
import dev.runtrail.capture.file.Mappings;
import dev.runtrail.capture.file.Names;
import dev.runtrail.capture.file.OpenWrites;
import dev.runtrail.capture.file.Opens;
import dev.runtrail.capture.file.Pendings;
import dev.runtrail.capture.file.Places;
import dev.runtrail.capture.file.QuietReader;
import dev.runtrail.capture.file.Snapshots;
import dev.runtrail.capture.http.Exchanges;
import dev.runtrail.capture.net.Connections;
import dev.runtrail.capture.process.ChildJvms;
import dev.runtrail.capture.process.Launches;
import dev.runtrail.capture.workspace.Workspace;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Every hooked surface, joined to what records it. */
final class Wiring {
  final Opens opens;
  final Workspace workspace;
  final NativeCodeHooks nativeCode;
  final List<Surface> surfaces = new ArrayList<>();

  Wiring(Recorder recorder, Places places, Path logFolder, File agentJar, boolean late) {
    Descriptors descriptors = new Descriptors();
    recorder.lifecycle().everySecond(descriptors::closeSpares);
    Snapshots snapshots = new Snapshots(recorder, places, descriptors);
    workspace =
        new Workspace(recorder, new QuietReader(places, snapshots), places.workspace(), logFolder);
    recorder.contents().refreshWith(workspace::beforeRequest);
    recorder.lifecycle().everySecond(workspace::everySecond);
    Pendings pendings = new Pendings(recorder, snapshots, workspace.ownChanges());
    Mappings mappings = new Mappings(recorder, snapshots, workspace.ownChanges());
    OpenWrites writes =
        new OpenWrites(recorder, pendings, places, snapshots, descriptors, mappings);
    FileGuard guard = new FileGuard(recorder.guard(), places);
    Names names = new Names(recorder, guard, pendings, places, snapshots, writes);
    opens = new Opens(recorder, guard, pendings, places, snapshots, writes);
    recorder.lifecycle().beforeEnd(mappings::settleAll);
    recorder.lifecycle().beforeEnd(workspace::recordAllChanges);
    Exchanges jdkExchanges = new Exchanges(recorder, "HttpClient");
    ChildJvms jvms = new ChildJvms(recorder, logFolder, agentJar);
    if (jvms.expectsAny()) {
      recorder.lifecycle().everySecond(jvms::everySecond);
      recorder.lifecycle().beforeEnd(jvms::beforeEnd);
      Housekeeper.startDaemon("runtrail-children", jvms::keepLooking);
    }
    Launches launches = new Launches(recorder, writes, workspace, jvms);
    if (launches.keepsPipes()) {
      recorder.lifecycle().beforeEnd(launches::recordPipes);
    }
    Connections connections = new Connections(recorder);
    recorder.lifecycle().beforeEnd(connections::giveUpAll);
    nativeCode = new NativeCodeHooks(recorder, descriptors);
    surfaces.addAll(
        List.of(
            JavaIoHooks.surface(opens, names),
            NioHooks.surface(opens, names),
            DescriptorHooks.surface(writes, mappings, descriptors),
            ProcessHooks.surface(launches),
            Pty4jHooks.surface(launches),
            JdkClientHooks.surface(recorder, jdkExchanges),
            JdkBodyHooks.surface(jdkExchanges),
            UrlConnectionHooks.surface(recorder),
            OkHttpHooks.surface(recorder),
            ApacheSurfaces.classic4(recorder),
            ApacheSurfaces.async4(recorder),
            ApacheSurfaces.classic5(recorder),
            ApacheSurfaces.async5(recorder),
            KtorSurface.cio(recorder),
            SocketHooks.surface(connections),
            nativeCode.surface(),
            late
                ? ShutdownHooks.afterAttach(recorder, MainThread.find())
                : ShutdownHooks.beforeMain(recorder)));
    surfaces.addAll(NettyHooks.surfaces(recorder, connections));
    surfaces.addAll(ToolSurfaces.all(recorder));
  }
}
