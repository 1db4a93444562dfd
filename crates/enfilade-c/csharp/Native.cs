// The functions of the enfilade_c library. enfilade.h documents each in full.
using System;
using System.Runtime.InteropServices;

namespace Enfilade
{
    static partial class Native
    {
#if UNITY_IOS && !UNITY_EDITOR
        const string Library = "__Internal";
#else
        const string Library = "enfilade_c";
#endif
        const CallingConvention C = CallingConvention.Cdecl;

        [DllImport(Library, CallingConvention = C)]
        internal static extern IntPtr enf_last_error();
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_key(byte[] name, out uint result);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_keys_free();
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_tables_load(byte[] data, UIntPtr length,
            out IntPtr result);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_tables_free(IntPtr tables);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_tables_table_count(Tables tables, out uint result);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_tables_find_table(Tables tables, byte[] name,
            out Table result);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_tables_table_name(Tables tables, Table table,
            out IntPtr result);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_tables_refers_to(Tables tables, Table table,
            uint field, out Table result);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_tables_row_count(Tables tables, Table table,
            out uint result);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_tables_find_row(Tables tables, Table table,
            byte[] name, out uint result);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_tables_row_name(Tables tables, Table table, uint row,
            out IntPtr result);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_tables_task_count(Tables tables, out uint result);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_tables_find_task(Tables tables, byte[] name,
            out uint result);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_tables_task_name(Tables tables, uint task,
            out IntPtr result);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_tables_field_count(Tables tables, Table table,
            out uint result);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_tables_find_field(Tables tables, Table table,
            byte[] name, out uint result);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_tables_field_name(Tables tables, Table table,
            uint field, out IntPtr result);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_tables_value(Tables tables, Table table, uint row,
            uint field, ref RawValue result);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_tables_item(Tables tables, Table table, uint row,
            uint field, uint item, ref RawValue result);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_spread_from_row(Tables tables, uint archetype,
            uint weapon, uint difficulty, float unitsPerMetre, ref Spread result);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_spread_radius(in Spread spread, float distance,
            out float result);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_spread_hit_chance(in Spread spread, float distance,
            float targetRadius, out float result);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_spread_draw(in Spread spread, Vec3 muzzle,
            Vec3 aimPoint, ulong seed, ulong shot, ref Vec3 directions, UIntPtr count);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_aim_from_row(Tables tables, uint archetype,
            uint weapon, uint difficulty, float unitsPerMetre, ref Aim result);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_history_new(out IntPtr result);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_history_free(IntPtr history);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_history_record(AimHistory history, double time,
            Vec3 position);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_history_record_with_velocity(AimHistory history,
            double time, Vec3 position, Vec3 velocity);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_history_clear(AimHistory history);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_history_aim_point(AimHistory history, in Aim aim,
            double now, Vec3 muzzle, out Vec3 result);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_tables_stand_in(Tables tables, uint archetype,
            uint difficulty, out uint result);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_gun_from_row(Tables tables, uint archetype,
            uint weapon, uint difficulty, float unitsPerMetre, out IntPtr result);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_gun_free(IntPtr gun);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_gun_draw_burst(Gun gun, uint onScreen, ulong seed,
            ulong burst, ref Burst result);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_gun_warning_shots(Gun gun, out uint result);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_gun_widening(Gun gun, float distance,
            double sinceRecognition, out float result);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_gun_draw_near_miss(Gun gun, AimHistory history,
            in Body body, double now, Vec3 muzzle, ulong seed, ulong shot, ref Vec3 directions,
            UIntPtr count);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_rules_default(uint tickets, ref Rules result);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_rules_from_row(Tables tables, uint row,
            uint difficulty, ref Rules result);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_pool_new(in Rules rules, out IntPtr result);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_pool_free(IntPtr pool);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_pool_set_rules(TicketPool pool, in Rules rules);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_pool_join(TicketPool pool, out MemberId result);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_pool_leave(TicketPool pool, MemberId member);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_pool_request(TicketPool pool, MemberId member,
            in Request request, out Answer result);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_pool_release(TicketPool pool, MemberId member);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_pool_set_sight(TicketPool pool, MemberId member,
            uint inSight);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_pool_score(TicketPool pool, MemberId member,
            out float result);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_pool_held(TicketPool pool, out uint result);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_pool_step(TicketPool pool, double seconds);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_director_new(Tables tables, in Settings settings,
            out IntPtr result);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_director_free(IntPtr director);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_director_clone(Director director, out IntPtr result);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_director_step(Director director, double seconds,
            out UIntPtr result);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_director_now(Director director, out double result);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_director_settings(Director director,
            ref Settings result);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_director_set_difficulty(Director director,
            uint difficulty);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_director_set_tables(Director director, Tables tables);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_director_save(Director director, [Out] byte[] buffer,
            UIntPtr capacity, out UIntPtr length);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_director_restore(Tables tables, byte[] data,
            UIntPtr length, out IntPtr result);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_director_add_target(Director director, Vec3 position,
            out TargetId result);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_director_move_target(Director director,
            TargetId target, Vec3 position);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_director_set_target_velocity(Director director,
            TargetId target, Vec3 velocity);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_director_clear_target_velocity(Director director,
            TargetId target);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_director_teleport_target(Director director,
            TargetId target, Vec3 position);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_director_remove_target(Director director,
            TargetId target);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_director_observe(Director director,
            ref Observation observations, UIntPtr count);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_weapon_default(ref Weapon result);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_director_spawn(Director director, uint archetype,
            uint weapon, Weapon[] custom, out EnemyId result);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_director_despawn(Director director, EnemyId enemy);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_director_set_archetype(Director director,
            EnemyId enemy, uint archetype);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_director_set_weapon(Director director, EnemyId enemy,
            uint weapon, Weapon[] custom);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_director_enemies(Director director,
            [Out] EnemyId[] buffer, UIntPtr capacity, out UIntPtr length);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_director_events(Director director, UIntPtr first,
            ref FightEvent events, UIntPtr capacity, out UIntPtr result);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_director_status(Director director, EnemyId enemy,
            ref Status result);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_director_aim_point(Director director, EnemyId enemy,
            out Vec3 point, out uint result);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_director_set_target_body(Director director,
            TargetId target, in Body body);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_director_report_damage(Director director,
            TargetId target, float damage);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_director_order_burst(Director director, EnemyId enemy);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_director_order_attack(Director director, EnemyId enemy,
            uint attack);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_director_prolong_windup(Director director,
            EnemyId enemy, double seconds, out uint result);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_director_reload(Director director, EnemyId enemy);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_director_refill(Director director, EnemyId enemy);
    }
}
