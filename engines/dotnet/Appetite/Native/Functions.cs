#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Appetite
{
    // The functions of appetite.h, under their own names. `size_t` is `nint`, and `bool` is `byte`.
    internal static unsafe partial class Native
    {
#if (UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR
        private const string Library = "__Internal";
#else
        private const string Library = "appetite_c";
#endif
        private const CallingConvention Cdecl = CallingConvention.Cdecl;

        [UnmanagedFunctionPointer(Cdecl)]
        public delegate byte Resolver(IntPtr user, IntPtr path, IntPtr* contents, nint* length);

        [UnmanagedFunctionPointer(Cdecl)]
        public delegate float Sensor(IntPtr user, Sense* sense);

        [UnmanagedFunctionPointer(Cdecl)]
        public delegate ulong Remapper(IntPtr user, IntPtr kind, ulong id);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr appetite_last_error();

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern uint appetite_abi_version();

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status appetite_brain_load(byte[] path, out IntPtr brain);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status appetite_brain_parse(byte[] text, out IntPtr brain);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status appetite_brain_parse_with(byte[] path, byte[] contents, nint length, Resolver resolver, IntPtr user, out IntPtr brain);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status appetite_brain_with_layer(Handle original, byte[] text, nint length, out IntPtr brain);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status appetite_brain_with_name(Handle original, byte[] name, out IntPtr brain);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void appetite_brain_free(IntPtr brain);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status appetite_brain_decide(Handle brain, in Situation situation, ref Chosen choice);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status appetite_brain_explain(Handle brain, in Situation situation, out IntPtr explanation);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status appetite_brain_info(Handle brain, ref BrainInfo info);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status appetite_brain_input(Handle brain, nint input, ref InputInfo info);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status appetite_brain_kind(Handle brain, nint kind, ref KindInfo info);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status appetite_brain_field(Handle brain, nint kind, nint field, ref InputInfo info);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status appetite_brain_action(Handle brain, nint action, ref ActionInfo info);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status appetite_brain_step(Handle brain, nint action, nint step, ref StepInfo info);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status appetite_brain_group(Handle brain, nint group, ref GroupInfo info);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status appetite_watcher_new(byte[] path, out IntPtr watcher);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status appetite_watcher_load(Handle watcher, out IntPtr brain);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status appetite_watcher_poll(Handle watcher, out IntPtr brain);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void appetite_watcher_free(IntPtr watcher);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status appetite_explanation_info(Handle explanation, ref ExplanationInfo info);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status appetite_explanation_option(Handle explanation, nint option, ref ExplainedOption info);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status appetite_explanation_consideration(Handle explanation, nint option, nint consideration, ref ExplainedConsideration info);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void appetite_explanation_free(IntPtr explanation);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status appetite_crowd_new(ulong seed, out IntPtr crowd);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status appetite_crowd_free(IntPtr crowd);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status appetite_crowd_set_seed(Handle crowd, ulong seed);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status appetite_crowd_add_brain(Handle crowd, Handle brain, out uint name);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status appetite_crowd_remove_brain(Handle crowd, uint brain);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status appetite_crowd_reload(Handle crowd, Handle brain);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status appetite_crowd_brain(Handle crowd, uint name, out IntPtr brain);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status appetite_crowd_find(Handle crowd, Sort sort, byte[] text, out uint name);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr appetite_crowd_spell(Handle crowd, uint name);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status appetite_crowd_spawn(Handle crowd, ulong agent, uint brain);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status appetite_crowd_despawn(Handle crowd, ulong agent);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status appetite_crowd_swap(Handle crowd, ulong agent, uint brain);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status appetite_crowd_set(Handle crowd, ulong agent, uint input, float value);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status appetite_crowd_set_shared(Handle crowd, uint input, float value);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status appetite_crowd_set_position(Handle crowd, ulong agent, float x, float y, float z);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status appetite_crowd_set_target(Handle crowd, in Target target);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status appetite_crowd_remove_target(Handle crowd, uint kind, ulong id);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status appetite_crowd_remove_targets(Handle crowd, uint kind);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status appetite_crowd_remove_goal(Handle crowd, ulong agent, uint kind, ulong id);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status appetite_crowd_remove_goals(Handle crowd, ulong agent, uint kind);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status appetite_crowd_finish(Handle crowd, ulong agent, ulong ticket, Outcome outcome, out byte wasCurrent);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status appetite_crowd_bar(Handle crowd, ulong agent, uint action, ulong target, double seconds);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status appetite_crowd_unbar(Handle crowd, ulong agent, uint kind, ulong target);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status appetite_crowd_reset_cooldown(Handle crowd, ulong agent, uint action);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status appetite_crowd_generation(Handle crowd, ulong agent, out uint generation);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status appetite_crowd_order(Handle crowd, ulong agent, uint action, ulong target);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status appetite_crowd_claim(Handle crowd, ulong agent, uint kind, ulong target);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status appetite_crowd_cancel(Handle crowd, ulong agent);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status appetite_crowd_lock(Handle crowd, ulong agent, byte isLocked);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status appetite_crowd_pause(Handle crowd, ulong agent, byte isPaused);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status appetite_crowd_wake(Handle crowd, ulong agent);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status appetite_crowd_enable(Handle crowd, ulong agent, uint name, byte isOn);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status appetite_crowd_tick(Handle crowd, double seconds, in TickOptions options, ref TickReport report);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status appetite_crowd_take_events(Handle crowd, Event* events, nint eventSize, nint capacity, out nint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status appetite_crowd_agents(Handle crowd, ulong* agents, nint capacity, out nint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status appetite_crowd_due(Handle crowd, double seconds, ulong* agents, nint capacity, out nint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status appetite_crowd_agent(Handle crowd, ulong agent, ref AgentInfo info);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status appetite_crowd_get(Handle crowd, ulong agent, uint input, out float value);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status appetite_crowd_is_enabled(Handle crowd, ulong agent, uint name, out byte isOn);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status appetite_crowd_target(Handle crowd, ulong agent, uint kind, ulong id, ref TargetInfo info);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status appetite_crowd_field(Handle crowd, ulong agent, uint kind, ulong id, uint field, out float value);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status appetite_crowd_claimants(Handle crowd, uint kind, ulong id, ulong* agents, nint capacity, out nint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status appetite_crowd_nearest(Handle crowd, ulong agent, uint kind, Nearby* targets, nint capacity, out nint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status appetite_crowd_invalid(Handle crowd, nint index, ref Invalid invalid);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status appetite_crowd_explain(Handle crowd, ulong agent, IntPtr sensor, IntPtr user, out IntPtr explanation);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status appetite_crowd_save(Handle crowd, out IntPtr save);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status appetite_crowd_load(Handle crowd, Handle save);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status appetite_crowd_snapshot(Handle crowd, Handle snapshot);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status appetite_crowd_restore(Handle crowd, Handle snapshot);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status appetite_crowd_state_hash(Handle crowd, out ulong hash);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status appetite_crowd_start_recording(Handle crowd, byte[] path);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status appetite_crowd_stop_recording(Handle crowd);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status appetite_save_to_bytes(Handle save, byte* bytes, nint capacity, out nint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status appetite_save_from_bytes(byte* bytes, nint count, out IntPtr save);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status appetite_save_write(Handle save, byte[] path);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status appetite_save_read(byte[] path, out IntPtr save);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status appetite_save_remap(Handle old, Remapper remapper, IntPtr user, out IntPtr save);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void appetite_save_free(IntPtr save);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status appetite_snapshot_new(out IntPtr snapshot);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void appetite_snapshot_free(IntPtr snapshot);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status appetite_threads_new(nint count, out IntPtr threads);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void appetite_threads_free(IntPtr threads);
    }
}
